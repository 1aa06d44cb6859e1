package dev.preflab.storage.arrays;

import dev.preflab.rl.Rows;

/** Rows that may know a value better than a float can hold it. */
public interface ExactRows extends Rows {
  /** Returns the value as the user's file has it. */
  double exact(int row, int column);

  /** Returns one value of any rows, as exactly as they know it. */
  static double valueOf(Rows rows, int row, int column) {
    return switch (rows) {
      case ExactRows known -> known.exact(row, column);
      case Floats(float[] values, int offset, int _, int width) ->
          values[offset + row * width + column];
      default -> rows.row(row)[column];
    };
  }
}
