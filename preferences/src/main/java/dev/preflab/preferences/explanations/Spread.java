package dev.preflab.preferences.explanations;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The distribution of a quantity over steps.
 *
 * @param sorted a sample of its values, in order
 * @param levels its values if they are few; otherwise empty
 */
record Spread(float[] sorted, float[] levels, float mean, float deviation) {
  private static final int MOST_LEVELS = 16;

  /** Describes some values, which it sorts. */
  static Spread of(float[] values) {
    Arrays.sort(values);
    double sum = 0;
    double squares = 0;
    float[] levels = new float[MOST_LEVELS + 1];
    int distinct = 0;
    for (int i = 0; i < values.length; i++) {
      double gap = (double) values[i] - values[values.length / 2];
      sum += gap;
      squares += gap * gap;
      if (distinct < levels.length && (i == 0 || values[i] != values[i - 1])) {
        levels[distinct++] = values[i];
      }
    }
    double shift = sum / values.length;
    return new Spread(
        values,
        Arrays.copyOf(levels, distinct > MOST_LEVELS ? 0 : distinct),
        (float) (values[values.length / 2] + shift),
        (float) Math.sqrt(Math.max(0, squares / values.length - shift * shift)));
  }

  boolean varies() {
    return deviation > 1e-18 && deviation < 1e18;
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

  double shareBelow(float value) {
    int at = Arrays.binarySearch(sorted, value);
    return Math.min(1, (at < 0 ? -at - 1.0 : at) / sorted.length);
  }

  float range() {
    return quantile(1) - quantile(0);
  }

  boolean spansZero() {
    return quantile(0) < 0 && quantile(1) > 0;
  }

  /** Returns the least gap between levels, or half a deviation for a continuous quantity. */
  float unit() {
    return (float)
        IntStream.range(1, levels.length)
            .mapToDouble(i -> levels[i] - levels[i - 1])
            .min()
            .orElse(deviation / 2);
  }

  /**
   * Returns a place between even steps and even shares, so that neither the tails nor the bulk lack
   * knots.
   */
  float knot(double share) {
    double tail = 0.002;
    return (float)
            (quantile(tail)
                + share * (quantile(1 - tail) - quantile(tail))
                + quantile(tail + (1 - 2 * tail) * share))
        / 2;
  }

  /**
   * Says whether the two may be in the same units, so that their difference could mean something.
   */
  boolean isComparableTo(Spread other) {
    float reach = Math.max(range(), other.range());
    boolean near =
        quantile(0) < other.quantile(1) + reach / 2 && other.quantile(0) < quantile(1) + reach / 2;
    return near
        && !isBinary()
        && !other.isBinary()
        && Math.min(range(), other.range()) > reach / 200;
  }

  /** Returns the period of an angle that fills its circle, or 0 for anything else. */
  float period() {
    for (float period : new float[] {(float) (2 * Math.PI), 360}) {
      boolean inside =
          quantile(0) > -0.502 * period && quantile(1) < (quantile(0) < 0 ? 0.502 : 1.002) * period;
      if (inside && range() > 0.9 * period && !isDiscrete()) {
        return period;
      }
    }
    return 0;
  }
}
