package dev.preflab.preferences.explanations;

import dev.preflab.nn.RunningMoments;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.model.InputEncoding;
import dev.preflab.rl.Spaces;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * The distribution of one input that varies.
 *
 * @param sorted a sample of its values, in order
 * @param levels its values if they are few; otherwise empty
 */
record Column(int index, float[] sorted, float[] levels, float mean, float deviation) {
  private static final int MAX_LEVELS = 16;
  private static final int MAX_SAMPLE = 20_000;

  /** Describes the inputs that vary in these clips. */
  static List<Column> of(Spaces spaces, List<Clip> clips, RandomGenerator random) {
    InputEncoding raw = InputEncoding.raw(spaces);
    long total = clips.stream().mapToLong(Clip::length).sum();
    float[][] values = new float[raw.size()][(int) Math.min(total, MAX_SAMPLE)];
    float[] row = new float[raw.size()];
    int taken = 0;
    long left = total;
    for (Clip clip : clips) {
      for (int t = clip.start(); t < clip.end(); t++) {
        // Selection sampling: exactly as many steps as fit, each equally likely.
        if (random.nextLong(left--) < values[0].length - taken) {
          raw.encode(clip.episode(), t, row);
          for (int column = 0; column < row.length; column++) {
            values[column][taken] = row[column];
          }
          taken++;
        }
      }
    }
    return IntStream.range(0, values.length)
        .mapToObj(index -> describe(index, values[index]))
        .filter(column -> column.deviation > 1e-18)
        .toList();
  }

  private static Column describe(int index, float[] values) {
    Arrays.sort(values);
    var moments = new RunningMoments(1);
    float[] levels = new float[MAX_LEVELS + 1];
    int distinct = 0;
    for (int i = 0; i < values.length; i++) {
      moments.add(values, i);
      if (distinct < levels.length && (i == 0 || values[i] != values[i - 1])) {
        levels[distinct++] = values[i];
      }
    }
    return new Column(
        index,
        values,
        Arrays.copyOf(levels, distinct > MAX_LEVELS ? 0 : distinct),
        (float) moments.mean(0),
        (float) moments.deviation(0));
  }

  boolean isDiscrete() {
    return levels.length > 0;
  }

  boolean isBinary() {
    return levels.length == 2;
  }

  float quantile(double share) {
    return sorted[(int) Math.round(share * (sorted.length - 1))];
  }

  /** Returns the least gap between levels, or half a deviation for a continuous column. */
  float unit() {
    return (float)
        IntStream.range(1, levels.length)
            .mapToDouble(i -> levels[i] - levels[i - 1])
            .min()
            .orElse(deviation / 2);
  }

  /**
   * Says whether the two may be in the same units, so that their difference could mean something.
   */
  boolean isComparableTo(Column other) {
    float range = quantile(1) - quantile(0);
    float otherRange = other.quantile(1) - other.quantile(0);
    boolean overlap = quantile(0) < other.quantile(1) && other.quantile(0) < quantile(1);
    return overlap
        && !isBinary()
        && !other.isBinary()
        && range < 5 * otherRange
        && otherRange < 5 * range;
  }

  Feature.Line line() {
    return new Feature.Line(index, mean, 1 / (Feature.DEVIATIONS * deviation));
  }
}
