package dev.preflab.nn;

/** The coefficients of one Adam step, with the bias corrections folded in. Reused between steps. */
final class AdamStep {
  static final float BETA1 = 0.9f;
  static final float BETA2 = 0.999f;
  static final float MEAN_RATE = 0.1f;
  static final float VARIANCE_RATE = 0.001f;

  /** Adding and removing this flushes idle moments to zero before they turn subnormal and slow. */
  static final float FLUSH = 1e-24f;

  float gradientScale;
  float weightDecay;
  float stepSize;
  float epsilon;
}
