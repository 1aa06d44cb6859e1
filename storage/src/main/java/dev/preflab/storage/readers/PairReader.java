package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.rl.Part;
import dev.preflab.storage.arrays.ArrayFile;
import dev.preflab.storage.arrays.NumericArray;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads pairs of segments with their labels. Pair i becomes the episodes "i_1" and "i_2". */
final class PairReader {
  private PairReader() {}

  static Recording read(ArrayFile file) {
    long[] shape = file.array("obs_1").shape();
    require(
        shape.length == 3 && shape[1] > 0,
        file.path()
            + ": obs_1 must have the shape [pairs, steps, size], not "
            + Arrays.toString(shape));
    List<Features> observations = sides(file, "obs", Part.OBSERVATION, shape);
    List<Features> actions =
        file.has("action_1") || file.has("action_2")
            ? sides(file, "action", Part.ACTION, shape)
            : List.of(new Features(Part.ACTION), new Features(Part.ACTION));
    int length = (int) shape[1];
    List<RawEpisode> episodes = new ArrayList<>();
    for (int pair = 0; pair < shape[0]; pair++) {
      for (int side = 0; side < 2; side++) {
        int[] rows = StepArrays.range(pair * length, length);
        episodes.add(
            new RawEpisode(
                pair + "_" + (side + 1),
                observations.get(side).pick(rows),
                actions.get(side).pick(rows),
                null,
                null,
                Ending.of(false)));
      }
    }
    return Recording.of(
        DataKind.PAIRS,
        file.path(),
        observations.getFirst(),
        actions.getFirst().columns(),
        episodes,
        new Recording.PairLabels(labels(file.array("label"), shape[0])));
  }

  private static List<Features> sides(ArrayFile file, String prefix, String root, long[] expected) {
    NumericArray first = file.array(prefix + "_1");
    List<Features> sides = new ArrayList<>();
    for (NumericArray array : List.of(first, file.array(prefix + "_2"))) {
      require(
          Arrays.equals(array.shape(), first.shape())
              && array.shape().length >= 2
              && Arrays.equals(array.shape(), 0, 2, expected, 0, 2),
          "%s: its shape %s does not fit the other arrays"
              .formatted(array.place(), Arrays.toString(array.shape())));
      sides.add(new Features(root).add(List.of(), array, 2));
    }
    return sides;
  }

  /** In these files 0 means that the first segment is preferred. */
  private static List<Double> labels(NumericArray array, long pairs) {
    require(
        array.length() == pairs && array.size(1, Integer.MAX_VALUE) == 1,
        array.place() + ": expected one label for each of " + pairs + " pairs");
    List<Double> targets = new ArrayList<>();
    for (float label : array.read(1).column(0, StepArrays.range(0, (int) pairs))) {
      require(
          label >= 0 && label <= 1,
          "%s: pair %d has the label %s, not 0 (first), 1 (second) or 0.5 (tie)"
              .formatted(array.place(), targets.size(), label));
      targets.add(1.0 - label);
    }
    return targets;
  }
}
