package dev.preflab.storage.arrays;

import dev.preflab.rl.Rows;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;

/** Rows of floats in blocks, so that it can grow without copying and be larger than one array. */
public final class FloatTable {
  private static final int GROWING_BLOCK = 1 << 18;
  private static final int SIZED_BLOCK = 1 << 26;

  private final Object source;
  private final int width;
  private final int shift;
  private float[][] blocks;
  private int rows;

  private FloatTable(Object source, int width, int blockFloats) {
    this.source = source;
    this.width = width;
    shift = Integer.numberOfTrailingZeros(Integer.highestOneBit(blockFloats / Math.max(1, width)));
    blocks = new float[][] {new float[0]};
  }

  /** Returns an empty table to {@link #add} to. Messages name the source. */
  public static FloatTable growing(Object source, int width) {
    Limits.check(source, 0, width);
    return new FloatTable(source, width, GROWING_BLOCK);
  }

  /** Returns a table of zeros. */
  public static FloatTable of(Object source, long rows, long width) {
    Limits.check(source, rows, width);
    return ofAnyWidth(source, rows, width);
  }

  /** The same for rows of pixels, which are held only while they are read. */
  static FloatTable ofAnyWidth(Object source, long rows, long width) {
    Limits.checkMemory(source, (double) rows * width * Float.BYTES);
    var table = new FloatTable(source, (int) width, SIZED_BLOCK);
    table.rows = (int) rows;
    int perBlock = 1 << table.shift;
    table.blocks = new float[Math.ceilDiv(table.rows, perBlock)][];
    // Most of a large read goes on the system's handing over of fresh memory, so threads share
    // that.
    IntStream.range(0, table.blocks.length)
        .parallel()
        .forEach(
            i ->
                table.blocks[i] =
                    new float[Math.min(perBlock, table.rows - i * perBlock) * table.width]);
    return table;
  }

  /** Appends a row, from {@code values[from]} on. */
  public void add(float[] values, int from) {
    int block = rows >> shift;
    int at = offset(rows);
    if (block == blocks.length) {
      blocks = Arrays.copyOf(blocks, 2 * block);
    }
    if (block > 0 && at == 0) {
      Limits.check(source, rows, width);
      blocks[block] = new float[width << shift];
    } else if (at == blocks[block].length) {
      // Only the first block starts small, which keeps a folder of short files small.
      blocks[block] = Arrays.copyOf(blocks[block], Math.max(width, 2 * at));
    }
    System.arraycopy(values, from, blocks[block], at, width);
    rows++;
  }

  public int rows() {
    return rows;
  }

  public int width() {
    return width;
  }

  public float get(int row, int column) {
    return block(row)[offset(row) + column];
  }

  /** Returns the array that holds a row. */
  float[] block(int row) {
    return blocks[row >> shift];
  }

  /** Returns where a row starts in its block. */
  int offset(int row) {
    return (row & ((1 << shift) - 1)) * width;
  }

  /** Returns how many rows lie together in memory, from this one on. */
  int rowsTogether(int row) {
    return Math.min(rows - row, (1 << shift) - (row & ((1 << shift) - 1)));
  }

  /** Returns a copy of part of the first column. */
  public float[] column(int firstRow, int count) {
    if (width == 1 && count <= rowsTogether(firstRow) && count > 0) {
      return Arrays.copyOfRange(block(firstRow), offset(firstRow), offset(firstRow) + count);
    }
    return column(IntStream.range(firstRow, firstRow + count).toArray());
  }

  /** Returns a copy of the first column's values in these rows. */
  public float[] column(int[] order) {
    float[] values = new float[order.length];
    for (int i = 0; i < order.length; i++) {
      values[i] = get(order[i], 0);
    }
    return values;
  }

  /**
   * Stores {@code count} elements of a file, from the position {@code index} in the flattened table
   * on.
   */
  void put(long index, ElementType type, ByteBuffer data, int first, int count) {
    put(index, count, (from, block, at, part) -> type.decode(data, first + from, block, at, part));
  }

  /** Stores floats, from the position {@code index} in the flattened table on. */
  void put(long index, float[] values, int from, int count) {
    put(
        index,
        count,
        (done, block, at, part) -> System.arraycopy(values, from + done, block, at, part));
  }

  /**
   * Stores runs of one length, which lie {@code stride} apart here and {@code sourceStride} apart
   * in the values.
   */
  void putRuns(
      long index, int stride, float[] values, int from, int sourceStride, int runs, int length) {
    int perBlock = width << shift;
    if (index % perBlock + (long) runs * stride > perBlock) {
      for (int run = 0; run < runs; run++) {
        put(index + (long) run * stride, values, from + run * sourceStride, length);
      }
      return;
    }
    // h5py's own chunks are often only a column or two wide, too narrow to copy row by row.
    float[] block = blocks[(int) (index / perBlock)];
    int at = (int) (index % perBlock);
    for (int i = 0; i < length; i++) {
      for (int run = 0; run < runs; run++) {
        block[at + run * stride + i] = values[from + run * sourceStride + i];
      }
    }
  }

  private interface Stretch {
    void copy(int from, float[] block, int at, int count);
  }

  /** Cuts a stretch of the flattened table at the ends of blocks. */
  private void put(long index, int count, Stretch stretch) {
    int perBlock = width << shift;
    for (int done = 0; done < count; ) {
      int at = (int) ((index + done) % perBlock);
      int part = Math.min(count - done, perBlock - at);
      stretch.copy(done, blocks[(int) ((index + done) / perBlock)], at, part);
      done += part;
    }
  }

  void fill(float value) {
    for (float[] block : blocks) {
      Arrays.fill(block, value);
    }
  }

  /** Returns a view of consecutive rows. */
  public Rows slice(int firstRow, int count) {
    Objects.checkFromIndexSize(firstRow, count, rows);
    return count <= rowsTogether(firstRow)
        ? new Rows.Floats(block(firstRow), offset(firstRow), count, width)
        : new Scattered(this, IntStream.range(firstRow, firstRow + count).toArray());
  }

  /** Returns a view of these rows, in this order. */
  public Rows pick(int[] order) {
    for (int i = 1; i < order.length; i++) {
      if (order[i] != order[0] + i) {
        return new Scattered(this, order);
      }
    }
    return slice(order[0], order.length);
  }

  private record Scattered(FloatTable table, int[] order) implements Rows {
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
      System.arraycopy(table.block(order[row]), table.offset(order[row]), target, at, table.width);
    }
  }
}
