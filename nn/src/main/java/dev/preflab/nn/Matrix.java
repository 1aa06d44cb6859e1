package dev.preflab.nn;

import java.util.Arrays;

/**
 * A row-major buffer whose number of rows can change. Rows are padded with zeros to whole vectors,
 * and spare rows follow the last, so that no kernel needs a loop for leftovers.
 */
public final class Matrix implements RowSource {
  /** A kernel may read one of the widest vectors from any value on. */
  private static final int SLACK = 16;

  private final int columns;
  private final int paddedColumns;
  private final int stride;
  private int rows;
  private int capacity;
  private float[] data = new float[0];

  public Matrix(int rows, int columns) {
    this.columns = columns;
    paddedColumns = roundUp(columns, Kernels.BEST.lanes());
    // Rows a large power of two apart would all compete for the same few sets of the cache.
    stride = paddedColumns >= 128 && paddedColumns % 64 == 0 ? paddedColumns + 16 : paddedColumns;
    resize(rows);
  }

  /** Copies unpadded row-major values into a new matrix. */
  public static Matrix of(int columns, float... values) {
    var matrix = new Matrix(values.length / columns, columns);
    matrix.setAll(values);
    return matrix;
  }

  /**
   * Returns how many rows keep the kernels busy, yet take little memory even if they are images.
   */
  public static int rowsPerPass(int columns) {
    return Math.clamp((1 << 21) / columns, 4, 256);
  }

  /** Sets the number of rows, keeping the values of those that remain. */
  public Matrix resize(int newRows) {
    if (newRows > capacity) {
      int needed =
          roundUp(
              Math.multiplyExact(roundUp(newRows, Kernels.TILE_ROWS), stride) + SLACK,
              Kernels.BLOCK);
      data =
          Arrays.copyOf(
              data, Math.max(needed, roundUp(data.length + data.length / 2, Kernels.BLOCK)));
      capacity =
          (data.length - SLACK) / Math.max(1, stride) / Kernels.TILE_ROWS * Kernels.TILE_ROWS;
    }
    rows = newRows;
    return this;
  }

  @Override
  public int rows() {
    return rows;
  }

  public int columns() {
    return columns;
  }

  /** Returns the backing array, valid until the next resize. Its padding must stay zero. */
  public float[] data() {
    return data;
  }

  /** Returns where a row starts in {@link #data}. */
  public int offset(int row) {
    return row * stride;
  }

  /** Returns where the last row ends in {@link #data}. */
  int end() {
    return rows * stride;
  }

  int paddedColumns() {
    return paddedColumns;
  }

  int stride() {
    return stride;
  }

  public float get(int row, int column) {
    return data[row * stride + column];
  }

  public void set(int row, int column, float value) {
    data[row * stride + column] = value;
  }

  public void add(int row, int column, float value) {
    data[row * stride + column] += value;
  }

  @Override
  public void copyRow(int row, float[] target, int at) {
    System.arraycopy(data, row * stride, target, at, columns);
  }

  public void setRow(int row, float[] source, int from) {
    System.arraycopy(source, from, data, row * stride, columns);
  }

  /** Fills every row from unpadded row-major values. */
  public void setAll(float[] values) {
    for (int row = 0; row < rows; row++) {
      setRow(row, values, row * columns);
    }
  }

  /** Sets every value to zero. */
  public Matrix clear() {
    Arrays.fill(data, 0, rows * stride, 0);
    return this;
  }

  /** Zeroes the rows that a product's last tile wrote beyond the end. */
  void clearSpareRows() {
    Arrays.fill(data, rows * stride, roundUp(rows, Kernels.TILE_ROWS) * stride, 0);
  }

  /** Returns the values row by row, without padding. */
  public float[] toArray() {
    float[] values = new float[rows * columns];
    for (int row = 0; row < rows; row++) {
      copyRow(row, values, row * columns);
    }
    return values;
  }

  /** Adds a matrix of the same shape to this one. */
  public void add(Matrix other) {
    for (int i = 0, end = rows * stride; i < end; i++) {
      data[i] += other.data[i];
    }
  }

  /** Moves each value a share of the way to that of a matrix of the same shape. */
  void moveTowards(Matrix other, float share) {
    float[] own = data;
    float[] goal = other.data;
    for (int i = 0, end = end(); i < end; i++) {
      own[i] += share * (goal[i] - own[i]);
    }
  }

  /** Adds the product of two matrices to this one. */
  public void addProduct(Matrix left, Matrix right) {
    Kernels.BEST.multiply(left, false, right, this, this);
  }

  /** Adds the product of the transpose of {@code left} with {@code right} to this matrix. */
  public void addTransposedProduct(Matrix left, Matrix right) {
    Kernels.BEST.multiply(left, true, right, this, this);
  }

  /** Adds to this one row the squares in each row of another matrix, times that row's weight. */
  public void addSquaredRows(Matrix values, float[] weights) {
    Kernels.BEST.addSquaredRows(values, weights, data);
  }

  /** Writes this matrix's transpose into one of the opposite shape. */
  public void transposeInto(Matrix target) {
    float[] from = data;
    float[] to = target.data;
    // Four rows at a time, so that each write touches one cache line; the spare rows are skipped.
    int row = 0;
    for (; row + 4 <= rows; row += 4) {
      int first = row * stride;
      int second = first + stride;
      int third = second + stride;
      int fourth = third + stride;
      for (int column = 0, at = row; column < columns; column++, at += target.stride) {
        to[at] = from[first + column];
        to[at + 1] = from[second + column];
        to[at + 2] = from[third + column];
        to[at + 3] = from[fourth + column];
      }
    }
    for (; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        target.set(column, row, get(row, column));
      }
    }
  }

  private static int roundUp(int value, int multiple) {
    return Math.ceilDiv(value, multiple) * multiple;
  }
}
