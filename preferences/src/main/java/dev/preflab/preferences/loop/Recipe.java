package dev.preflab.preferences.loop;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Seeds;
import dev.preflab.rl.Spaces;
import java.util.function.Function;

/** A method with its settings resolved: all that a learner needs. */
public record Recipe(
    String name,
    Pacing pacing,
    Strategy strategy,
    Function<Seeds, Trainer> trainer,
    Question.Kind kind) {
  /** Makes one that asks about pairs. */
  public Recipe(String name, Pacing pacing, Strategy strategy, Function<Seeds, Trainer> trainer) {
    this(name, pacing, strategy, trainer, Question.Kind.PAIRS);
  }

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

  /** Throws unless its questions can be learned from on steps of this form. */
  public void checkKind(Spaces spaces) {
    require(kind == Question.Kind.PAIRS || !spaces.holdsImages(), Question.ONLY_FORMULAS);
  }
}
