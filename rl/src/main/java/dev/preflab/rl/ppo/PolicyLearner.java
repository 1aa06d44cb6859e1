package dev.preflab.rl.ppo;

import dev.preflab.rl.StepReward;

/**
 * Trains a policy, an iteration at a time: on the environment's own reward, until it is given
 * another.
 */
public interface PolicyLearner {
  /** From now on it gets this reward, and so do any steps that it replays. */
  void learnFrom(StepReward reward);

  Iteration iterate();

  /** Has the next iterations learn at this share of the learning rate. */
  void slowTo(double share);

  /** Says whether it keeps its steps, and learns from them again. */
  default boolean replays() {
    return false;
  }

  /** Forgets what it has learned, and learns from the replayed steps again, if it keeps any. */
  default void startAgain() {}

  /** Returns the environment steps that it has taken. */
  long steps();

  /** Returns the policy as it is now, which later training does not change. */
  Policy policy();
}
