package dev.preflab.rl;

import java.util.Arrays;

/** Observations that are vectors. */
final class VectorBuffer implements ObservationBuffer {
  private final int width;
  private float[] values;

  VectorBuffer(int width, int capacity) {
    this.width = width;
    values = new float[Math.multiplyExact(width, capacity)];
  }

  @Override
  public int count() {
    return values.length / width;
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public void copyRow(int row, float[] target, int at) {
    System.arraycopy(values, row * width, target, at, width);
  }

  @Override
  public void set(int row, float[] source, int from) {
    if (row * width >= values.length) {
      values = Arrays.copyOf(values, Math.multiplyExact(width, 2 * row + 1));
    }
    System.arraycopy(source, from, values, row * width, width);
  }

  @Override
  public Rows keep(int... rows) {
    float[] kept = new float[rows.length * width];
    for (int i = 0; i < rows.length; i++) {
      copyRow(rows[i], kept, i * width);
    }
    return Rows.of(width, kept);
  }
}
