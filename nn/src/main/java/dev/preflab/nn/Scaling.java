package dev.preflab.nn;

/** The map {@code (x - mean) × factor} for each column. */
public record Scaling(float[] mean, float[] factor) {
  /** Scales a row in place. */
  public void apply(float[] values, int from) {
    for (int i = 0; i < mean.length; i++) {
      values[from + i] = (values[from + i] - mean[i]) * factor[i];
    }
  }
}
