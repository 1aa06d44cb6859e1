package dev.preflab.rl.offpolicy;

import dev.preflab.nn.Matrix;

/**
 * Replayed steps, scaled as the networks take them. The critics' target for a step is {@code return
 * + discount × value(next observation)}.
 *
 * @param actions from -1 to 1
 */
record Batch(
    Matrix observations,
    Matrix actions,
    float[] returns,
    float[] discounts,
    Matrix nextObservations) {
  Batch(int size, int observationSize, int actionWidth) {
    this(
        new Matrix(size, observationSize),
        new Matrix(size, actionWidth),
        new float[size],
        new float[size],
        new Matrix(size, observationSize));
  }

  int size() {
    return returns.length;
  }
}
