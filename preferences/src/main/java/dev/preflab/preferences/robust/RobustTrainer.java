package dev.preflab.preferences.robust;

import dev.preflab.core.Seeds;
import dev.preflab.preferences.explanations.Explainer;
import dev.preflab.preferences.explanations.Posterior;
import dev.preflab.preferences.explanations.SearchSettings;
import dev.preflab.preferences.loop.Trainer;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.RewardModel;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Publishes the posterior over explanations as the reward, and a wider set of rivals for questions.
 */
public final class RobustTrainer implements Trainer {
  private static final int MEMBER_PAIRS = 12;

  /** The members for questions are this many posterior draws, and then the rivals. */
  static final int RIVAL_DRAWS = 16;

  /**
   * The evidence is approximate and the search partial, so the posterior is trusted less than it
   * asks.
   */
  private static final double REWARD_TEMPERATURE = 1.5;

  private static final double QUESTION_TEMPERATURE = 3;

  private final RobustSettings settings;
  private final Explainer explainer;
  private final RandomGenerator random;
  private @Nullable Posterior posterior;
  private @Nullable TrainingSet explained;
  private long pairsTrained;

  public RobustTrainer(RobustSettings settings, Seeds seeds) {
    this.settings = settings;
    explainer =
        new Explainer(
            new SearchSettings(settings.rivals(), settings.differences(), settings.noise()),
            seeds.child("search"));
    random = seeds.random("members");
  }

  @Override
  public RewardModel fit(TrainingSet data) {
    if (posterior == null || !data.equals(explained)) {
      // The first search has no earlier one to start from, and may be the only one.
      posterior = posterior == null ? explainer.explainFully(data) : explainer.explain(data);
      explained = data;
      pairsTrained += data.preferences().size();
    }
    return posterior.ensemble(MEMBER_PAIRS, REWARD_TEMPERATURE, settings.pessimism(), random);
  }

  @Override
  public RewardModel rivals(RewardModel published) {
    return posterior == null
        ? published
        : posterior.rivals(RIVAL_DRAWS, QUESTION_TEMPERATURE, random);
  }

  @Override
  public long pairsTrained() {
    return pairsTrained;
  }
}
