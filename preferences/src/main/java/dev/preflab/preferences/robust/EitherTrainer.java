package dev.preflab.preferences.robust;

import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.Trainer;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.RewardModel;
import java.util.List;

/** Searches for a formula or, on pictures, which have no terms to search, trains networks. */
public final class EitherTrainer implements Trainer {
  private final Trainer formulas;
  private final Trainer networks;
  private Trainer chosen;

  public EitherTrainer(RobustSettings settings, Trainer networks, Seeds seeds) {
    formulas = new RobustTrainer(settings, seeds);
    this.networks = networks;
    chosen = formulas;
  }

  @Override
  public RewardModel fit(TrainingSet data) {
    chosen = data.spaces().holdsImages() ? networks : formulas;
    return chosen.fit(data);
  }

  @Override
  public RewardModel rivals(RewardModel published) {
    return chosen.rivals(published);
  }

  @Override
  public double[] predict(TrainingSet data, int fits, boolean roughly, List<Preference> pairs) {
    return (data.spaces().holdsImages() ? networks : formulas).predict(data, fits, roughly, pairs);
  }

  @Override
  public long pairsTrained() {
    return chosen.pairsTrained();
  }
}
