package dev.preflab.preferences.model;

import dev.preflab.rl.Spaces;
import java.nio.file.Path;

/**
 * A learned reward, which never changes. Its unit is the logit: a clip that leads by 1 in return is
 * preferred with probability sigmoid(1). It has members, each a posterior sample or a rival
 * explanation, whose population standard deviation is its uncertainty.
 */
public interface RewardModel {
  /** A reward that a user's own code computes, and that only such code can store. */
  interface External extends EncodedReward {
    void save(Path folder);
  }

  Spaces spaces();

  int members();

  /** Returns a new evaluator, for one thread. */
  RewardEvaluator evaluator();
}
