package dev.preflab.nn;

/** Trainable values, and the gradient that has built up for them since the last step. */
public record Parameter(Matrix values, Matrix gradient) {
  public Parameter(int rows, int columns) {
    this(new Matrix(rows, columns), new Matrix(rows, columns));
  }
}
