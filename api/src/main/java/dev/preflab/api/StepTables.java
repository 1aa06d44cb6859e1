package dev.preflab.api;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Episode;
import dev.preflab.rl.ObservationBuffer;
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
    Rows taken =
        rows(
            "action",
            spaces
                .source()
                .originsOf(spaces.actions().names().subList(0, spaces.actions().width())),
            actions);
    if (spaces.actions() instanceof ActionSpace.Discrete(List<String> choices)) {
      for (int step = 0; step < actions.length; step++) {
        float choice = actions[step][0];
        if (choice != (int) choice || choice < 0 || choice >= choices.size()) {
          throw new BadInputException(
              "step %d: the action %s is not an index of %s".formatted(step, choice, choices));
        }
      }
    }
    return new Episode(observations(spaces, observations), taken);
  }

  static Rows observations(Spaces spaces, float[]... steps) {
    if (!spaces.holdsImages()) {
      return rows("observation", spaces.source().originsOf(spaces.observationNames()), steps);
    }
    var frames = ObservationBuffer.of(spaces, steps.length);
    for (int step = 0; step < steps.length; step++) {
      check("image", spaces.observationSize(), step, steps[step]);
      for (float pixel : steps[step]) {
        if (pixel != ((int) pixel & 0xFF)) {
          throw new BadInputException(
              "step %d: the pixel %s is not a whole number from 0 to 255".formatted(step, pixel));
        }
      }
      frames.set(step, steps[step], 0);
    }
    return frames.keepFirst(steps.length);
  }

  private static Rows rows(String what, double[] origins, float[][] steps) {
    int width = origins.length;
    float[] flat = new float[Math.multiplyExact(steps.length, width)];
    for (int step = 0; step < steps.length; step++) {
      check(what, width, step, steps[step]);
      for (int column = 0; column < width; column++) {
        flat[step * width + column] = (float) (steps[step][column] - origins[column]);
      }
    }
    return new Rows.Floats(flat, 0, steps.length, width);
  }

  private static void check(String what, int width, int step, float[] values) {
    if (values.length != width) {
      throw new BadInputException(
          "step %d: the %s has %d values, not %d".formatted(step, what, values.length, width));
    }
    for (int column = 0; column < width; column++) {
      if (!Float.isFinite(values[column])) {
        throw new BadInputException(
            "step %d: value %d of the %s is %s".formatted(step, column, what, values[column]));
      }
    }
  }
}
