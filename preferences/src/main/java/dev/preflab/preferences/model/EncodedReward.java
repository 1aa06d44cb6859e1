package dev.preflab.preferences.model;

import dev.preflab.nn.Matrix;
import dev.preflab.rl.Spaces;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A reward of single encoded steps: its members' mean, less {@code pessimism} times their
 * deviation.
 */
public interface EncodedReward extends RewardModel {
  InputEncoding inputs();

  default double pessimism() {
    return 0;
  }

  /** Returns functions for one thread, whose outputs side by side are the members' rewards. */
  List<UnaryOperator<Matrix>> open();

  @Override
  default Spaces spaces() {
    return inputs().spaces();
  }

  @Override
  default RewardEvaluator evaluator() {
    return new NetworkEvaluator(this);
  }
}
