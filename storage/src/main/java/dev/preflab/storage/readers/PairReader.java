package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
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
    List<Features> observations = sides(file, "obs", Recording.UNNAMED_OBSERVATION, shape);
    List<Features> actions =
        file.has("action_1") || file.has("action_2")
            ? sides(file, "action", Recording.ACTION, shape)
            : List.of(new Features(), new Features());
    int length = (int) shape[1];
    List<RawEpisode> episodes = new ArrayList<>();
    for (int pair = 0; pair < shape[0]; pair++) {
      for (int side = 0; side < 2; side++) {
        var steps =
            new Episode(
                observations.get(side).slice(pair * length, length),
                actions.get(side).slice(pair * length, length));
        episodes.add(
            new RawEpisode(new RecordedEpisode(pair + "_" + (side + 1), steps, null, null, false)));
      }
    }
    return new Recording(
        DataKind.PAIRS,
        file.path(),
        observations.getFirst().columns(),
        actions.getFirst().columns(),
        episodes,
        labels(file.array("label"), shape[0]),
        List.of());
  }

  private static List<Features> sides(
      ArrayFile file, String prefix, String group, long[] expected) {
    NumericArray first = file.array(prefix + "_1");
    List<Features> sides = new ArrayList<>();
    for (NumericArray array : List.of(first, file.array(prefix + "_2"))) {
      require(
          Arrays.equals(array.shape(), first.shape())
              && array.shape().length >= 2
              && Arrays.equals(array.shape(), 0, 2, expected, 0, 2),
          "%s: its shape %s does not fit the other arrays"
              .formatted(array.place(), Arrays.toString(array.shape())));
      sides.add(new Features());
      sides.getLast().add(group, array, 2);
    }
    return sides;
  }

  /** In these files 0 means that the first segment is preferred. */
  private static List<Double> labels(NumericArray array, long pairs) {
    require(
        array.length() == pairs && array.width() == 1,
        array.place() + ": expected one label for each of " + pairs + " pairs");
    List<Double> targets = new ArrayList<>();
    for (float label : array.read().column(0, (int) pairs)) {
      require(
          label >= 0 && label <= 1,
          "%s: pair %d has the label %s, not 0 (first), 1 (second) or 0.5 (tie)"
              .formatted(array.place(), targets.size(), label));
      targets.add(1.0 - label);
    }
    return targets;
  }
}
