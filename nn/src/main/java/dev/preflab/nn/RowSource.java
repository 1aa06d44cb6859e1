package dev.preflab.nn;

/** Numbered rows of network inputs, whether they are stored or made on demand. */
public interface RowSource {
  int rows();

  /** Copies a row into {@code target}, from position {@code at}. */
  void copyRow(int row, float[] target, int at);
}
