package dev.preflab.preferences.model;

import dev.preflab.nn.Matrix;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A learned reward, which never changes. It has members, each a posterior sample or a rival
 * explanation. The reward is their mean, less {@code pessimism} times their population standard
 * deviation, which is also the uncertainty. Its unit is the logit: a clip that leads by 1 in return
 * is preferred with probability sigmoid(1).
 */
public interface RewardModel {
  /** A reward that a user's own code computes, and that only such code can store. */
  interface External extends RewardModel {
    void save(Path folder);
  }

  InputEncoding inputs();

  int members();

  default double pessimism() {
    return 0;
  }

  /** Returns functions for one thread, whose outputs side by side are the members' rewards. */
  List<UnaryOperator<Matrix>> open();

  /** Returns a new evaluator, for one thread. */
  default RewardEvaluator evaluator() {
    return new RewardEvaluator(this);
  }
}
