package dev.preflab.storage.arrays;

import dev.preflab.rl.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows of floats in blocks, so that it can grow without copying and be larger than one array. A
 * column that stays far from zero, as a map coordinate does, keeps its doubles too.
 */
public final class FloatTable {
  private static final int BLOCK_VALUES = 1 << 18;
  private static final int SAMPLE = 16;

  /** The last bits of a double's fraction, for which a float has no room. */
  private static final long BEYOND_A_FLOAT = (1 << 29) - 1;

  /** Rows of floats, and for each column null or its doubles. */
  private record Block(float[] values, double[] @Nullable [] exact) {}

  private final Object source;
  private final int width;
  private final int shift;
  private final List<Block> blocks = new ArrayList<>();
  private double[] open = {};
  private int filled;
  private int rows;

  /** Makes an empty table to {@link #add} to and then {@link #finish}. Messages name the source. */
  public FloatTable(Object source, long width) {
    Limits.check(source, 0, width);
    this.source = source;
    this.width = (int) width;
    shift =
        Integer.numberOfTrailingZeros(
            Integer.highestOneBit(BLOCK_VALUES / Math.max(1, this.width)));
  }

  /** Appends the first values of an array, which need not make whole rows. */
  public void add(double[] values, int count) {
    for (int done = 0; done < count; ) {
      int part = Math.min(count - done, (width << shift) - filled);
      if (filled + part > open.length) {
        open = Arrays.copyOf(open, Math.min(width << shift, Math.max(filled + part, 2 * filled)));
      }
      System.arraycopy(values, done, open, filled, part);
      filled += part;
      done += part;
      if (filled == width << shift) {
        closeBlock();
      }
    }
  }

  public FloatTable finish() {
    if (filled > 0) {
      closeBlock();
    }
    open = new double[0];
    return this;
  }

  private void closeBlock() {
    int count = filled / width;
    rows += count;
    Limits.check(source, rows, width);
    float[] values = new float[filled];
    boolean rounded = narrow(open, values);
    double[][] exact = new double[rounded ? width : 0][];
    boolean any = false;
    for (int column = 0; column < exact.length; column++) {
      if (staysFarFromZero(column, count)) {
        int first = column;
        exact[column] =
            IntStream.range(0, count).mapToDouble(row -> open[first + row * width]).toArray();
        any = true;
      }
    }
    blocks.add(new Block(values, any ? exact : new double[0][]));
    filled = 0;
  }

  /** Fills the floats, and says whether any differs from its double. */
  private static boolean narrow(double[] doubles, float[] floats) {
    for (int i = 0; i < floats.length; i++) {
      floats[i] = (float) doubles[i];
    }
    long bits = 0;
    for (int i = 0; i < floats.length; i++) {
      bits |= Double.doubleToRawLongBits(doubles[i]);
    }
    return (bits & BEYOND_A_FLOAT) != 0;
  }

  /** Wider than the test for an origin, which sees all blocks. Zeros often stand for no reading. */
  private boolean staysFarFromZero(int column, int count) {
    double[] sample = new double[SAMPLE];
    int size = 0;
    for (int i = 0; i < SAMPLE; i++) {
      sample[size] = open[i * count / SAMPLE * width + column];
      size += Math.abs(sample[size]) > 0 ? 1 : 0;
    }
    Arrays.sort(sample, 0, size);
    return size > 0 && Math.abs(sample[size / 2]) > 2 * (sample[size * 3 / 4] - sample[size / 4]);
  }

  /** Returns the number of rows, once it is finished. */
  public int rows() {
    return rows;
  }

  public int width() {
    return width;
  }

  /** Returns a value as exactly as it is held, even before the table is finished. */
  public double get(int row, int column) {
    if (row >= rows) {
      return open[inBlock(row) * width + column];
    }
    Block block = blocks.get(row >> shift);
    double[] exact = block.exact.length == 0 ? null : block.exact[column];
    return exact == null ? block.values[inBlock(row) * width + column] : exact[inBlock(row)];
  }

  private int inBlock(int row) {
    return row & ((1 << shift) - 1);
  }

  /** Returns a copy of a column's values in these rows. */
  public float[] column(int column, int[] order) {
    float[] values = new float[order.length];
    for (int i = 0; i < order.length; i++) {
      values[i] = (float) get(order[i], column);
    }
    return values;
  }

  /** Returns a view of these rows, in this order. */
  public Rows pick(int[] order) {
    if (width == 0) {
      return Rows.empty(order.length);
    }
    Block block = blocks.get(order[0] >> shift);
    boolean together = block.exact.length == 0 && inBlock(order[0]) + order.length <= 1 << shift;
    for (int i = 1; together && i < order.length; i++) {
      together = order[i] == order[0] + i;
    }
    return together
        ? new Rows.Floats(block.values, inBlock(order[0]) * width, order.length, width)
        : new Picked(this, order);
  }

  /** Returns one row of values, which keeps no table in memory. */
  public static Rows ofRow(int width, IntToDoubleFunction valueOf) {
    var row = new FloatTable("", width);
    row.add(IntStream.range(0, width).mapToDouble(valueOf).toArray(), width);
    return row.finish().pick(new int[] {0});
  }

  private record Picked(FloatTable table, int[] order) implements ExactRows {
    @Override
    public int count() {
      return order.length;
    }

    @Override
    public int width() {
      return table.width;
    }

    @Override
    public void copyRow(int row, float[] target, int at) {
      float[] block = table.blocks.get(order[row] >> table.shift).values;
      System.arraycopy(block, table.inBlock(order[row]) * table.width, target, at, table.width);
    }

    @Override
    public double exact(int row, int column) {
      return table.get(order[row], column);
    }
  }
}
