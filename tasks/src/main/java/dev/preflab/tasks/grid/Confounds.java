package dev.preflab.tasks.grid;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Help;

/** Which spurious features a grid task has, under the keys {@code confound.*}. */
public record Confounds(
    @Help("Adds a ripple level that calms when the agent stays in its cell.") boolean water,
    @Help("Puts the goal in one place in most training layouts, and anywhere at test.")
        boolean position,
    @Help("Makes only the goal yellow in most training layouts, with any colours at test.")
        boolean colour,
    @Help("The share of training layouts in which position and colour mislead.") double share) {
  static final Confounds WATER = new Confounds(true, false, false, 0.9);
  static final Confounds POSITION = new Confounds(false, true, false, 0.9);
  static final Confounds COLOUR = new Confounds(false, false, true, 0.9);

  public Confounds {
    require(share >= 0 && share <= 1, "confound.share must be from 0 to 1");
  }
}
