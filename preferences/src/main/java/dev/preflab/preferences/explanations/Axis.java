package dev.preflab.preferences.explanations;

/** A weighted sum of two raw columns: one column alone, a difference, or a diagonal. */
record Axis(int first, float firstWeight, int second, float secondWeight) {
  static Axis of(int column) {
    return new Axis(column, 1, column, 0);
  }

  static Axis difference(int first, int second) {
    return new Axis(first, 1, second, -1);
  }
}
