package dev.preflab.preferences.model;

import dev.preflab.nn.RunningMoments;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.StepReward;
import java.util.List;

/** The mean and deviation of a reward's steps on the data that it was learned from. */
public record RewardScale(double mean, double deviation) {
  public static RewardScale of(RewardModel model, List<Clip> clips) {
    float[] rewards = new float[clips.stream().mapToInt(Clip::length).sum()];
    model.evaluator().score(clips, rewards, new float[rewards.length]);
    var moments = new RunningMoments(1);
    for (int step = 0; step < rewards.length; step++) {
      moments.add(rewards, step);
    }
    // Where lengths differ, the offset was learned too: it says whether lasting longer is good.
    boolean keepsOffset = clips.stream().mapToInt(Clip::length).distinct().count() > 1;
    return keepsOffset
        ? new RewardScale(0, Math.hypot(moments.mean(0), moments.deviation(0)))
        : new RewardScale(moments.mean(0), moments.deviation(0));
  }

  /**
   * Returns the reward with mean 0 and deviation 1, since PPO's entropy bonus makes scale matter.
   */
  public StepReward standardise(StepReward reward) {
    double factor = deviation > 0 ? 1 / deviation : 0;
    return (observations, actions, count, rewards) -> {
      reward.evaluate(observations, actions, count, rewards);
      for (int step = 0; step < count; step++) {
        rewards[step] = (float) ((rewards[step] - mean) * factor);
      }
    };
  }
}
