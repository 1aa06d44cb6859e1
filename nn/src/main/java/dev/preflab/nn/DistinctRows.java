package dev.preflab.nn;

import java.util.Arrays;

/** Numbers rows by their content, so that a row that repeats is evaluated once. */
public final class DistinctRows {
  private final Matrix rows;

  /** An open-addressed table of row numbers plus one, at most half full. */
  private int[] table = new int[64];

  public DistinctRows(int columns) {
    rows = new Matrix(0, columns);
  }

  /** Returns the number of the row that starts at {@code from}, adding it if it is new. */
  public int add(float[] values, int from) {
    int slot = find(values, from);
    if (table[slot] != 0) {
      return table[slot] - 1;
    }
    int row = rows.rows();
    rows.resize(row + 1).setRow(row, values, from);
    table[slot] = row + 1;
    if (2 * row > table.length) {
      table = new int[4 * table.length];
      for (int old = 0; old <= row; old++) {
        table[find(rows.data(), rows.offset(old))] = old + 1;
      }
    }
    return row;
  }

  private int find(float[] values, int from) {
    int to = from + rows.columns();
    long hash = 0;
    for (int i = from; i < to; i++) {
      hash = Long.rotateLeft(hash, 23) + Float.floatToRawIntBits(values[i]) * 0x9E3779B97F4A7C15L;
    }
    int slot = (int) (((hash ^ (hash >>> 29)) * 0xBF58476D1CE4E5B9L) >>> 32) & (table.length - 1);
    while (table[slot] != 0) {
      int start = rows.offset(table[slot] - 1);
      if (Arrays.equals(values, from, to, rows.data(), start, start + rows.columns())) {
        break;
      }
      slot = (slot + 1) & (table.length - 1);
    }
    return slot;
  }

  /** Returns the distinct rows in the order of their numbers. */
  public Matrix matrix() {
    return rows;
  }

  public void clear() {
    rows.resize(0);
    Arrays.fill(table, 0);
  }
}
