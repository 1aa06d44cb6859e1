package dev.preflab.preferences.robust;

import dev.preflab.core.Progress;
import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.explanations.Posterior;
import dev.preflab.preferences.loop.Trainer;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.RewardModel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Searches for a formula or, on pictures, which have no terms to search, trains networks. */
public final class EitherTrainer implements Trainer {
  private final RobustTrainer formulas;
  private final Trainer networks;
  private Trainer chosen;

  public EitherTrainer(RobustSettings settings, Trainer networks, Seeds seeds) {
    formulas = new RobustTrainer(settings, seeds);
    this.networks = networks;
    chosen = formulas;
  }

  @Override
  public RewardModel fit(TrainingSet data) {
    return fit(data, 1, Progress.NONE);
  }

  @Override
  public RewardModel fit(TrainingSet data, int fits, Progress progress) {
    chosen = data.spaces().holdsImages() ? networks : formulas;
    return chosen.fit(data, fits, progress);
  }

  @Override
  public RewardModel rivals(RewardModel published) {
    return chosen.rivals(published);
  }

  /** Returns the latest search, unless a setting made it narrower than an audit's. */
  public @Nullable Posterior fullSearch() {
    return formulas.fullSearch();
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
