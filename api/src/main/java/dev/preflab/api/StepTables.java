package dev.preflab.api;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import java.util.List;

/** Checks a caller's arrays, and copies them into flat storage. */
final class StepTables {
  private StepTables() {}

  static Episode episode(Spaces spaces, float[][] observations, float[][] actions) {
    require(
        observations.length >= 1 && actions.length == observations.length,
        "an episode needs one action for each of at least one observation, not %d for %d"
            .formatted(actions.length, observations.length));
    Rows taken = rows("action", spaces.actions().width(), actions);
    if (spaces.actions() instanceof ActionSpace.Discrete(List<String> choices)) {
      for (int step = 0; step < actions.length; step++) {
        float choice = actions[step][0];
        if (choice != (int) choice || choice < 0 || choice >= choices.size()) {
          throw new BadInputException(
              "step %d: the action %s is not an index of %s".formatted(step, choice, choices));
        }
      }
    }
    return new Episode(rows("observation", spaces.observationSize(), observations), taken);
  }

  static Rows rows(String what, int width, float[]... steps) {
    float[] flat = new float[Math.multiplyExact(steps.length, width)];
    for (int step = 0; step < steps.length; step++) {
      if (steps[step].length != width) {
        throw new BadInputException(
            "step %d: the %s has %d values, not %d"
                .formatted(step, what, steps[step].length, width));
      }
      for (int column = 0; column < width; column++) {
        if (!Float.isFinite(steps[step][column])) {
          throw new BadInputException(
              "step %d: value %d of the %s is %s"
                  .formatted(step, column, what, steps[step][column]));
        }
        flat[step * width + column] = steps[step][column];
      }
    }
    return new Rows.Floats(flat, 0, steps.length, width);
  }
}
