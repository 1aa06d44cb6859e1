package dev.preflab.preferences.model;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.Episode;
import dev.preflab.rl.StepReward;
import dev.preflab.rl.StepView;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The size of a reward's steps on the data that it was learned from.
 *
 * @param mean 0, as a step after a termination is worth 0 and so a reward may only be scaled;
 *     release 0.1.0 shifted some too
 * @param deviation the root mean square about that
 */
public record RewardScale(double mean, double deviation) {
  public static RewardScale of(RewardModel model, List<Clip> clips) {
    float[] rewards = model.evaluator().rewards(clips);
    return new RewardScale(
        0,
        Math.sqrt(
            IntStream.range(0, rewards.length)
                    .mapToDouble(step -> (double) rewards[step] * rewards[step])
                    .sum()
                / rewards.length));
  }

  /** Returns the reward in these units, since PPO's entropy bonus makes scale matter. */
  public StepReward standardise(StepReward reward) {
    return new StepReward() {
      @Override
      public void pay(StepView steps, float[] rewards) {
        reward.pay(steps, rewards);
        scaled(rewards, steps.count());
      }

      @Override
      public float[] rewards(Episode episode) {
        return scaled(reward.rewards(episode), episode.length());
      }

      @Override
      public int memory() {
        return reward.memory();
      }

      @Override
      public boolean seesTime() {
        return reward.seesTime();
      }
    };
  }

  private float[] scaled(float[] rewards, int count) {
    double factor = deviation > 0 ? 1 / deviation : 0;
    for (int step = 0; step < count; step++) {
      rewards[step] = (float) ((rewards[step] - mean) * factor);
    }
    return rewards;
  }
}
