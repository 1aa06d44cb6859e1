package dev.preflab.preferences.loop;

import dev.preflab.core.Progress;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.model.RewardModel;
import java.util.List;

/** Fits rewards. Each call goes on from the last, and publishes a model that never changes. */
@FunctionalInterface
public interface Trainer {
  RewardModel fit(TrainingSet data);

  /** Trains as so many calls of {@link #fit} would. */
  default RewardModel fit(TrainingSet data, int fits, Progress progress) {
    for (int fit = 1; fit < fits; fit++) {
      train(data);
      progress.report("Reward", fit, fits);
    }
    RewardModel model = fit(data);
    progress.report("Reward", fits, fits);
    return model;
  }

  /** Trains as {@link #fit} does, where nobody needs the model. */
  default void train(TrainingSet data) {
    RewardModel _ = fit(data);
  }

  /**
   * Returns the members whose disagreement should choose questions after this fit. They may include
   * unlikely rivals that do not belong in the published model.
   */
  default RewardModel rivals(RewardModel published) {
    return published;
  }

  /**
   * Trains afresh, and returns how far the rater would take each first clip of some other pairs to
   * lead.
   *
   * @param roughly whether a quicker and slightly worse fit will do
   */
  default double[] predict(TrainingSet data, int fits, boolean roughly, List<Preference> pairs) {
    return fit(data, fits, Progress.NONE).evaluator().leads(pairs);
  }

  /** Returns how many pairs have gone through training so far, counting each pass. */
  default long pairsTrained() {
    return 0;
  }
}
