package dev.preflab.rl.ppo;

import dev.preflab.rl.StepReward;
import java.util.Arrays;

/** Gives PPO the rewards that it trains on. */
@FunctionalInterface
public interface RewardSource {
  /** The environment's own rewards. */
  RewardSource TRUE =
      (rollout, rewards) -> System.arraycopy(rollout.trueRewards(), 0, rewards, 0, rollout.steps());

  static RewardSource of(StepReward reward) {
    return (rollout, rewards) -> {
      int size = rollout.observations().width();
      int width = rollout.actions().length / rollout.steps();
      // Images become floats a few at a time.
      int atOnce = Math.clamp((1 << 21) / size, 1, rollout.steps());
      float[] observations = new float[atOnce * size];
      float[] part = new float[atOnce];
      for (int first = 0; first < rollout.steps(); first += atOnce) {
        int count = Math.min(atOnce, rollout.steps() - first);
        for (int step = 0; step < count; step++) {
          rollout.observations().copyRow(first + step, observations, step * size);
        }
        reward.evaluate(
            observations,
            Arrays.copyOfRange(rollout.actions(), first * width, (first + count) * width),
            count,
            part);
        System.arraycopy(part, 0, rewards, first, count);
      }
    };
  }

  void fill(Rollout rollout, float[] rewards);
}
