package dev.preflab.rl.ppo;

import dev.preflab.rl.StepReward;

/** Gives PPO the rewards that it trains on. */
@FunctionalInterface
public interface RewardSource {
  /** The environment's own rewards. */
  RewardSource TRUE =
      (rollout, rewards) -> System.arraycopy(rollout.trueRewards(), 0, rewards, 0, rollout.steps());

  /** Returns a learned reward, which follows each copy's episode from one rollout to the next. */
  static RewardSource of(StepReward reward) {
    return new PaidRollouts(reward);
  }

  void fill(Rollout rollout, float[] rewards);
}
