package dev.preflab.preferences.loop;

import dev.preflab.preferences.model.RewardModel;

/** Fits rewards. Each call goes on from the last, and publishes a model that never changes. */
@FunctionalInterface
public interface Trainer {
  RewardModel fit(TrainingSet data);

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

  /** Returns how many pairs have gone through training so far, counting each pass. */
  default long pairsTrained() {
    return 0;
  }
}
