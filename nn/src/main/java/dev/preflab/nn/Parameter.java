package dev.preflab.nn;

/** Trainable values, and the gradient that has built up for them since the last step. */
public record Parameter(Matrix values, Matrix gradient) {
  /** Starts from a copy of unpadded row-major values. */
  static Parameter of(int columns, float[] start) {
    return new Parameter(Matrix.of(columns, start), new Matrix(start.length / columns, columns));
  }

  public Parameter(int rows, int columns) {
    this(new Matrix(rows, columns), new Matrix(rows, columns));
  }
}
