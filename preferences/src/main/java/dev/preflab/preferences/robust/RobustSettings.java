package dev.preflab.preferences.robust;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Help;

/**
 * The settings of {@code robust}, under the keys {@code robust.*}. The switches are for ablations.
 */
public record RobustSettings(
    @Help("The share of the budget spent on random pairs first.") double randomShare,
    @Help("Rounds of chosen questions, with a fit before each.") int rounds,
    @Help("Deviations of the members that are taken off their mean.") double pessimism,
    @Help("Whether to search again without each column that the best explanation uses.")
        boolean rivals,
    @Help("Whether a reward may depend on two columns being close.") boolean differences,
    @Help("Whether some answers may be random.") boolean noise) {
  public static final RobustSettings STANDARD = new RobustSettings(0.25, 10, 0, true, true, true);

  public RobustSettings {

    require(pessimism >= 0, "robust.pessimism must not be negative");
  }
}
