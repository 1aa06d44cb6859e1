package dev.preflab.rl;

/** How one value of a wanted row is made from a given row. */
public sealed interface Pick {
  /** Returns the value, for the given row that starts at {@code row[from]}. */
  float of(float[] row, int from);

  /** A column, moved from its own origin to the wanted one. */
  record Copy(int column, double shift) implements Pick {
    @Override
    public float of(float[] row, int from) {
      return (float) (row[from + column] + shift);
    }
  }

  /** 1 where a column holds this value, and else 0. */
  record Equals(int column, float value) implements Pick {
    @Override
    public float of(float[] row, int from) {
      return row[from + column] == value ? 1 : 0;
    }
  }

  /** A weighted sum of columns. */
  record Sum(int[] columns, float[] weights) implements Pick {
    @Override
    public float of(float[] row, int from) {
      float sum = 0;
      for (int i = 0; i < columns.length; i++) {
        sum += weights[i] * row[from + columns[i]];
      }
      return sum;
    }
  }

  /** What a table has for the choice that a column holds. */
  record LookUp(int column, float[] table) implements Pick {
    @Override
    public float of(float[] row, int from) {
      return table[(int) row[from + column]];
    }
  }
}
