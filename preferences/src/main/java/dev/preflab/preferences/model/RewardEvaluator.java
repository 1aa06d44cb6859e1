package dev.preflab.preferences.model;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.rl.Episode;
import dev.preflab.rl.StepReward;
import java.util.List;
import java.util.stream.IntStream;

/** Evaluates a reward on clips, as parts of their episodes. One thread uses it at a time. */
public interface RewardEvaluator extends StepReward {
  /**
   * Writes the reward and the uncertainty of each step of these clips, one clip after another, and
   * returns their {@link #memberReturns}.
   */
  double[][] score(List<Clip> clips, float[] stepRewards, float[] uncertainties);

  /** Returns the reward of each step of these clips, one clip after another. */
  default float[] rewards(List<Clip> clips) {
    float[] rewards = new float[clips.stream().mapToInt(Clip::length).sum()];
    score(clips, rewards, new float[rewards.length]);
    return rewards;
  }

  @Override
  default float[] rewards(Episode episode) {
    return rewards(List.of(Clip.whole(episode)));
  }

  /** Returns each clip's learned return. */
  double[] returns(List<Clip> clips);

  /** Returns each clip's return according to each member, as [clip][member]. */
  double[][] memberReturns(List<Clip> clips);

  /** Returns how far each preference's first clip leads the second in learned return. */
  default double[] leads(List<Preference> preferences) {
    double[] returns = returns(preferences.stream().flatMap(p -> p.clips().stream()).toList());
    return IntStream.range(0, preferences.size())
        .mapToDouble(i -> returns[2 * i] - returns[2 * i + 1])
        .toArray();
  }
}
