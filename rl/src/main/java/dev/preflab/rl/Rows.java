package dev.preflab.rl;

import java.util.List;
import java.util.Objects;

/** A read-only table with one row for each step, over flat storage that tables may share. */
public interface Rows {
  int count();

  int width();

  /** Copies a row into {@code target}, from position {@code at}. */
  void copyRow(int row, float[] target, int at);

  /** Returns a view of unpadded row-major values, which must not change afterwards. */
  static Rows of(int width, float... values) {
    if (width < 1 || values.length % width != 0) {
      throw new IllegalArgumentException(values.length + " values do not make rows of " + width);
    }
    return new Floats(values, 0, values.length / width, width);
  }

  /** Returns rows with no columns, which stand for absent actions. */
  static Rows empty(int count) {
    return new Floats(new float[0], 0, count, 0);
  }

  /** Returns a copy of one row. */
  default float[] row(int row) {
    float[] values = new float[width()];
    copyRow(row, values, 0);
    return values;
  }

  /**
   * Returns a key that is equal only for equal rows, and for all of them where frames are shared.
   */
  default Object identity(int row) {
    return List.of(this, row);
  }

  /** Rows in a float array, from {@code offset} on. */
  record Floats(float[] values, int offset, int count, int width) implements Rows {
    public Floats {
      Objects.checkFromIndexSize(offset, Math.multiplyExact(count, width), values.length);
    }

    @Override
    public void copyRow(int row, float[] target, int at) {
      System.arraycopy(values, offset + Objects.checkIndex(row, count) * width, target, at, width);
    }
  }
}
