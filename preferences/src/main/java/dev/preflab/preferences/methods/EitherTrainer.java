package dev.preflab.preferences.methods;

import dev.preflab.preferences.loop.Trainer;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.RewardModel;

/** Trains one way on vectors and another on images, which only the data can tell apart. */
final class EitherTrainer implements Trainer {
  private final Trainer forVectors;
  private final Trainer forImages;
  private Trainer chosen;

  EitherTrainer(Trainer forVectors, Trainer forImages) {
    this.forVectors = forVectors;
    this.forImages = forImages;
    chosen = forVectors;
  }

  @Override
  public RewardModel fit(TrainingSet data) {
    chosen = data.spaces().holdsImages() ? forImages : forVectors;
    return chosen.fit(data);
  }

  @Override
  public RewardModel rivals(RewardModel published) {
    return chosen.rivals(published);
  }

  @Override
  public long pairsTrained() {
    return chosen.pairsTrained();
  }
}
