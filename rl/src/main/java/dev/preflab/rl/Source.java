package dev.preflab.rl;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * How columns lie in the file or the simulator that they come from.
 *
 * @param observations the one flat vector that the observation's columns were chosen from, whole
 *     and in order; empty if the source has named parts or categories, whose order means nothing
 * @param actions the same for the action's columns
 * @param origins what has been subtracted from each column whose changes a float would lose
 */
public record Source(List<String> observations, List<String> actions, Map<String, Double> origins) {
  /** A usual change of a column must span this many of a float's steps. */
  private static final int LEAST_RESOLUTION = 128;

  public Source {
    observations = List.copyOf(observations);
    actions = List.copyOf(actions);
    origins = Collections.unmodifiableMap(new TreeMap<>(origins));
  }

  /** Returns what to add to each of these columns' stored values to get the user's own. */
  public double[] originsOf(List<String> names) {
    return names.stream().mapToDouble(name -> origins.getOrDefault(name, 0.0)).toArray();
  }

  /**
   * Returns what to subtract from a column before it is held in floats: 0, unless it is far from
   * zero and moves by little, as a map coordinate does.
   *
   * @param sample consecutive values; NaN is passed over
   */
  public static double originOf(double... sample) {
    double[] values = DoubleStream.of(sample).filter(Double::isFinite).toArray();
    double[] changes =
        IntStream.range(1, values.length)
            .mapToDouble(i -> Math.abs(values[i] - values[i - 1]))
            .filter(change -> change > 0)
            .sorted()
            .toArray();
    if (changes.length == 0 || DoubleStream.of(values).allMatch(value -> value == (float) value)) {
      return 0;
    }
    Arrays.sort(values);
    double middle = values[values.length / 2];
    double spread = values[values.length * 9 / 10] - values[values.length / 10];
    boolean blurred = LEAST_RESOLUTION * Math.ulp((float) middle) > changes[changes.length / 2];
    return blurred && Math.abs(middle) > 4 * spread ? middle : 0;
  }
}
