package dev.preflab.preferences.robust;

import dev.preflab.core.Seeds;
import dev.preflab.preferences.loop.Trainer;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.RewardModel;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Searches for explanations or, where the first answers show that those will not serve, trains
 * networks. Pixels have no terms to search. And many ties mean that the reward is a rare event, for
 * which the search finds a sharp threshold: a policy in training gets no slope from it, and learns
 * to cross it quickly.
 */
public final class EitherTrainer implements Trainer {
  /** With fewer first answers than this, networks learn too little to be the better choice. */
  private static final int LEAST_ANSWERS = 100;

  private final Trainer explanations;
  private final Trainer networks;
  private final double mostTies;
  private @Nullable Trainer chosen;

  public EitherTrainer(RobustSettings settings, Trainer networks, Seeds seeds) {
    explanations = new RobustTrainer(settings, seeds);
    this.networks = networks;
    mostTies = settings.mostTies();
  }

  @Override
  public RewardModel fit(TrainingSet data) {
    if (chosen == null) {
      chosen =
          data.spaces().holdsImages() || (hasManyTies(data) && hasFractions(data))
              ? networks
              : explanations;
    }
    return chosen.fit(data);
  }

  private boolean hasManyTies(TrainingSet data) {
    return data.preferences().size() >= LEAST_ANSWERS
        && data.preferences().stream().filter(answer -> answer.target() == 0.5).count()
            > mostTies * data.preferences().size();
  }

  /** Among whole numbers a threshold is exact, so there is nothing to cross quickly. */
  private static boolean hasFractions(TrainingSet data) {
    return data.pool().stream()
        .map(clip -> clip.episode().observations().row(clip.start()))
        .anyMatch(row -> IntStream.range(0, row.length).anyMatch(i -> row[i] != (int) row[i]));
  }

  @Override
  public RewardModel rivals(RewardModel published) {
    return chosen == null ? published : chosen.rivals(published);
  }

  @Override
  public long pairsTrained() {
    return chosen == null ? 0 : chosen.pairsTrained();
  }
}
