package dev.preflab.rl.ppo;

import dev.preflab.rl.StepReward;

/** Gives PPO the rewards that it trains on. */
@FunctionalInterface
public interface RewardSource {
  /** The environment's own rewards. */
  RewardSource TRUE =
      (rollout, rewards) -> System.arraycopy(rollout.trueRewards(), 0, rewards, 0, rollout.steps());

  static RewardSource of(StepReward reward) {
    return (rollout, rewards) ->
        reward.evaluate(rollout.observations(), rollout.actions(), rollout.steps(), rewards);
  }

  void fill(Rollout rollout, float[] rewards);
}
