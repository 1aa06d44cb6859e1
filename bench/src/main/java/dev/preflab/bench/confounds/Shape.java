package dev.preflab.bench.confounds;

/** The true rewards, as functions of four causes that are about standard normal. */
public enum Shape {
  LINEAR,
  PRODUCT,
  THRESHOLD,
  DISTANCE,
  /** The hardest: it rises and falls in each of two columns, and neither matters alone. */
  WAVES,
  /** Kept out of tuning. */
  GATED,
  /** Kept out of tuning. */
  RING;

  static final int CAUSES = 4;

  double reward(double[] x) {
    return switch (this) {
      case LINEAR -> x[0] - 0.7 * x[1] + 0.4 * x[2];
      case PRODUCT -> x[0] * x[1];
      case THRESHOLD -> x[0] > 0.6 ? 1 : 0;
      case DISTANCE -> -Math.hypot(x[0] - x[2], x[1] - x[3]);
      case WAVES -> Math.sin(2 * x[0]) * Math.cos(2 * x[1]);
      case GATED -> x[0] > 0 ? x[1] : -0.5 * x[2];
      case RING -> -Math.abs(Math.hypot(x[0], x[1]) - 1.2);
    };
  }
}
