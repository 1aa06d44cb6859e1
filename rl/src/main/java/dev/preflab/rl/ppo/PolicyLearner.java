package dev.preflab.rl.ppo;

/** Trains a policy, an iteration at a time, on whichever reward it is given for that iteration. */
public interface PolicyLearner {
  Iteration iterate(RewardSource reward);

  /** Returns the environment steps that it has taken. */
  long steps();

  /** Returns the policy as it is now, which later training does not change. */
  Policy policy();
}
