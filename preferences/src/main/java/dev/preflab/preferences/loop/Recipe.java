package dev.preflab.preferences.loop;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Progress;
import dev.preflab.core.Seeds;
import dev.preflab.preferences.model.RewardModel;
import java.util.function.Function;

/** A method with its settings resolved: all that a learner needs. */
public record Recipe(
    String name, Pacing pacing, Strategy strategy, Function<Seeds, Trainer> trainer) {
  /** Far above the 5,500 of the largest published experiment. */
  public static final int MAX_BUDGET = 100_000;

  /** Throws unless the method can work with this many questions. */
  public void checkBudget(int budget) {
    require(
        budget >= pacing.leastBudget(),
        "a budget of %d is too small: %s needs at least %d"
            .formatted(budget, name, pacing.leastBudget()));
    require(budget <= MAX_BUDGET, "a budget of " + budget + " is above the limit of " + MAX_BUDGET);
  }

  /** Trains on labels that already exist, for as many fits as a run with questions would make. */
  public RewardModel fitAll(Trainer fresh, TrainingSet data) {
    return fitAll(fresh, data, Progress.NONE);
  }

  /** The same, reporting each fit. */
  public RewardModel fitAll(Trainer fresh, TrainingSet data, Progress progress) {
    for (int fit = 1; fit < pacing.fits(); fit++) {
      fresh.train(data);
      progress.report("Reward", fit, pacing.fits());
    }
    RewardModel model = fresh.fit(data);
    progress.report("Reward", pacing.fits(), pacing.fits());
    return model;
  }
}
