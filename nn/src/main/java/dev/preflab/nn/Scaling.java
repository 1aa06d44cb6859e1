package dev.preflab.nn;

import java.util.Arrays;

/** The map {@code (x - mean) × factor} for each column. */
public record Scaling(float[] mean, float[] factor) {
  /** Returns the map that multiplies every column by one factor. */
  public static Scaling uniform(int columns, float factor) {
    var scaling = new Scaling(new float[columns], new float[columns]);
    Arrays.fill(scaling.factor, factor);
    return scaling;
  }

  /** Scales a row in place. */
  public void apply(float[] values, int from) {
    for (int i = 0; i < mean.length; i++) {
      values[from + i] = (values[from + i] - mean[i]) * factor[i];
    }
  }
}
