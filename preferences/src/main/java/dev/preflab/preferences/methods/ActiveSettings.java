package dev.preflab.preferences.methods;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Help;

/** How the IMPEC paper's active methods spread their questions, under the keys {@code active.*}. */
public record ActiveSettings(
    @Help("The share of the budget spent on random pairs first.") double randomShare,
    @Help("Epochs over which the other questions are spread.") int rounds,
    @Help("Samples drawn from the Bayesian network (M).") int samples) {
  public static final ActiveSettings PAPER = new ActiveSettings(0.5, 15, 10);

  /** For the tasks on which the paper asks 600 questions. */
  public static final ActiveSettings PAPER_600 = new ActiveSettings(2.0 / 3, 15, 10);

  public ActiveSettings {
    require(samples >= 2 && samples <= 1000, "active.samples must be from 2 to 1000");
  }
}
