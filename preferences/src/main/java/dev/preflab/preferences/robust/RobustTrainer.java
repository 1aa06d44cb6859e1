package dev.preflab.preferences.robust;

import dev.preflab.core.Progress;
import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.explanations.Explainer;
import dev.preflab.preferences.explanations.Posterior;
import dev.preflab.preferences.explanations.SearchSettings;
import dev.preflab.preferences.loop.Trainer;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.RewardModel;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Publishes the posterior over explanations as the reward, and a wider set of rivals for questions.
 */
public final class RobustTrainer implements Trainer {

  /** The members for questions are this many posterior draws, and then the rivals. */
  static final int RIVAL_DRAWS = 16;

  private final RobustSettings settings;
  private final SearchSettings search;
  private final Explainer explainer;
  private final RandomGenerator random;
  private @Nullable Posterior posterior;
  private @Nullable TrainingSet explained;
  private long pairsTrained;

  public RobustTrainer(RobustSettings settings, Seeds seeds) {
    this.settings = settings;
    search = new SearchSettings(settings.rivals(), settings.differences(), settings.noise(), true);
    explainer = new Explainer(search, seeds.child("search"));
    random = seeds.random("members");
  }

  @Override
  public RewardModel fit(TrainingSet data) {
    return fit(data, 1, Progress.NONE);
  }

  /** A search is complete in itself, so one stands for any number of fits. */
  @Override
  public RewardModel fit(TrainingSet data, int fits, Progress progress) {
    if (posterior == null || !data.equals(explained)) {
      posterior = explainer.explain(data, progress);
      explained = data;
      pairsTrained += data.feedback().size();
    }
    return posterior.formula(settings.pessimism(), random);
  }

  @Override
  public RewardModel rivals(RewardModel published) {
    return posterior == null ? published : posterior.rivals(RIVAL_DRAWS, random);
  }

  @Nullable Posterior fullSearch() {
    return search.equals(SearchSettings.ALL) ? posterior : null;
  }

  @Override
  public double[] predict(TrainingSet data, int fits, boolean roughly, List<Preference> pairs) {
    return (roughly
            ? Explainer.explainRoughly(search, data, new Seeds(random.nextLong()))
            : explainer.explain(data, Progress.NONE))
        .leads(pairs, random);
  }

  @Override
  public long pairsTrained() {
    return pairsTrained;
  }
}
