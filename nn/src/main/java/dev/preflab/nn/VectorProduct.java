package dev.preflab.nn;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The matrix product, in tiles of six rows whose sums stay in registers. Each tile is spelled out,
 * because the JIT keeps only local variables in registers.
 *
 * <p>The JIT lifts an index check out of a loop only if the index moves by a constant step. So the
 * right-hand matrix is first copied into panels of a fixed width, as is a transposed left-hand one.
 * Two checks are kept on purpose, by moving {@code i} by a step that is not a constant: without
 * them the JIT loads six left-hand values at once, runs out of registers, and halves the speed.
 */
final class VectorProduct {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();
  private static final int PANEL_WIDTH = 2 * LANES;
  private static final int LEFT_PANEL_WIDTH = Math.max(8, LANES);

  /** Larger products are split, so that the panels stay in the second-level cache. */
  private static final int MAX_DEPTH = 160;

  private static final int MAX_COLUMNS = 320;

  private static final ThreadLocal<VectorProduct> OF_THREAD =
      ThreadLocal.withInitial(VectorProduct::new);

  private final float[][] panels = new float[MAX_COLUMNS / PANEL_WIDTH][MAX_DEPTH * PANEL_WIDTH];
  private final float[] leftPanel = new float[MAX_DEPTH * LEFT_PANEL_WIDTH];
  private final float[] sums = new float[MAX_COLUMNS];

  private VectorProduct() {}

  @SuppressWarnings("ReferenceEquality") // Only the very same buffer means "accumulate".
  static void multiply(
      Matrix a, boolean transposeA, Matrix b, Matrix start, Matrix c, int firstRow, int endRow) {
    VectorProduct product = OF_THREAD.get();
    if (transposeA && c.columns() == 1 && start == c) {
      product.addToColumn(a, b, c, firstRow, endRow);
      return;
    }
    int done = SparseProduct.multiply(a, transposeA, b, start, c, firstRow, endRow);
    for (int column = done; column < c.paddedColumns(); column += MAX_COLUMNS) {
      int columns = Math.min(MAX_COLUMNS, c.paddedColumns() - column);
      for (int k = 0; k < b.rows(); k += MAX_DEPTH) {
        int depth = Math.min(MAX_DEPTH, b.rows() - k);
        for (int panel = 0; panel < columns / PANEL_WIDTH; panel++) {
          fillPanel(
              b.data(),
              b.offset(k) + column + panel * PANEL_WIDTH,
              b.stride(),
              depth,
              product.panels[panel]);
        }
        for (int row = firstRow; row < endRow; row += Kernels.TILE_ROWS) {
          product.strip(a, transposeA, b, k == 0 ? start : c, c, row, k, depth, column, columns);
        }
      }
    }
    if (endRow == c.rows()) {
      c.clearSpareRows();
    }
  }

  /** The weight gradient of a layer with one output, whose tiles would use one lane in all. */
  private void addToColumn(Matrix a, Matrix b, Matrix c, int firstRow, int endRow) {
    for (int top = firstRow; top < endRow; top += MAX_COLUMNS) {
      int rows = Math.min(MAX_COLUMNS, endRow - top);
      for (int row = 0; row < rows; row++) {
        sums[row] = c.get(top + row, 0);
      }
      VectorLoops.addRows(a.data(), top, a.stride(), b.rows(), rows, b.data(), b.stride(), sums);
      for (int row = 0; row < rows; row++) {
        c.set(top + row, 0, sums[row]);
      }
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private void strip(
      Matrix a,
      boolean transposeA,
      Matrix b,
      Matrix start,
      Matrix c,
      int row,
      int k,
      int depth,
      int column,
      int columns) {
    int aRow = transposeA ? 1 : a.stride();
    int aStep = transposeA ? a.stride() : 1;
    int aAt = row * aRow + k * aStep;
    int startRow = start == c ? c.stride() : 0;
    int startAt = row * startRow + column;
    int cAt = c.offset(row) + column;
    if (transposeA && columns >= PANEL_WIDTH) {
      fillLeftPanel(a.data(), aAt, aStep, depth, leftPanel);
    }
    int j = 0;
    for (; j + PANEL_WIDTH <= columns; j += PANEL_WIDTH) {
      float[] panel = panels[j / PANEL_WIDTH];
      if (transposeA) {
        transposedTile(
            leftPanel,
            LEFT_PANEL_WIDTH,
            panel,
            depth,
            start.data(),
            startAt + j,
            startRow,
            c.data(),
            cAt + j,
            c.stride());
      } else {
        tile(
            a.data(),
            aAt,
            aRow,
            aStep,
            panel,
            depth,
            start.data(),
            startAt + j,
            startRow,
            c.data(),
            cAt + j,
            c.stride());
      }
    }
    if (j < columns) {
      narrowTile(
          a.data(),
          aAt,
          aRow,
          aStep,
          b.data(),
          b.offset(k) + column + j,
          depth,
          start.data(),
          startAt + j,
          startRow,
          c.data(),
          cAt + j,
          c.stride());
    }
  }

  private static void fillPanel(float[] source, int from, int stride, int depth, float[] panel) {
    for (int k = 0, at = from; k < depth; k++, at += stride) {
      load(source, at).intoArray(panel, k * PANEL_WIDTH);
      load(source, at + LANES).intoArray(panel, k * PANEL_WIDTH + LANES);
    }
  }

  private static void fillLeftPanel(
      float[] source, int from, int stride, int depth, float[] panel) {
    for (int k = 0, at = from; k < depth; k++, at += stride) {
      load(source, at).intoArray(panel, k * LEFT_PANEL_WIDTH);
      if (LANES < LEFT_PANEL_WIDTH) {
        load(source, at + LANES).intoArray(panel, k * LEFT_PANEL_WIDTH + LANES);
      }
    }
  }

  private static void tile(
      float[] a,
      int aAt,
      int aRow,
      int aStep,
      float[] panel,
      int depth,
      float[] start,
      int startAt,
      int startRow,
      float[] c,
      int cAt,
      int stride) {
    var c00 = load(start, startAt);
    var c01 = load(start, startAt + LANES);
    var c10 = load(start, startAt + startRow);
    var c11 = load(start, startAt + startRow + LANES);
    var c20 = load(start, startAt + 2 * startRow);
    var c21 = load(start, startAt + 2 * startRow + LANES);
    var c30 = load(start, startAt + 3 * startRow);
    var c31 = load(start, startAt + 3 * startRow + LANES);
    var c40 = load(start, startAt + 4 * startRow);
    var c41 = load(start, startAt + 4 * startRow + LANES);
    var c50 = load(start, startAt + 5 * startRow);
    var c51 = load(start, startAt + 5 * startRow + LANES);
    for (int k = 0, i = aAt + 2 * aRow; k < depth; k++, i += aStep) {
      var b0 = load(panel, k * PANEL_WIDTH);
      var b1 = load(panel, k * PANEL_WIDTH + LANES);
      var a0 = FloatVector.broadcast(SPECIES, a[aAt + k]);
      c00 = a0.fma(b0, c00);
      c01 = a0.fma(b1, c01);
      var a1 = FloatVector.broadcast(SPECIES, a[aAt + aRow + k]);
      c10 = a1.fma(b0, c10);
      c11 = a1.fma(b1, c11);
      var a2 = FloatVector.broadcast(SPECIES, a[i]);
      c20 = a2.fma(b0, c20);
      c21 = a2.fma(b1, c21);
      var a3 = FloatVector.broadcast(SPECIES, a[aAt + 3 * aRow + k]);
      c30 = a3.fma(b0, c30);
      c31 = a3.fma(b1, c31);
      var a4 = FloatVector.broadcast(SPECIES, a[i + 2 * aRow]);
      c40 = a4.fma(b0, c40);
      c41 = a4.fma(b1, c41);
      var a5 = FloatVector.broadcast(SPECIES, a[aAt + 5 * aRow + k]);
      c50 = a5.fma(b0, c50);
      c51 = a5.fma(b1, c51);
    }
    c00.intoArray(c, cAt);
    c01.intoArray(c, cAt + LANES);
    c10.intoArray(c, cAt + stride);
    c11.intoArray(c, cAt + stride + LANES);
    c20.intoArray(c, cAt + 2 * stride);
    c21.intoArray(c, cAt + 2 * stride + LANES);
    c30.intoArray(c, cAt + 3 * stride);
    c31.intoArray(c, cAt + 3 * stride + LANES);
    c40.intoArray(c, cAt + 4 * stride);
    c41.intoArray(c, cAt + 4 * stride + LANES);
    c50.intoArray(c, cAt + 5 * stride);
    c51.intoArray(c, cAt + 5 * stride + LANES);
  }

  private static void transposedTile(
      float[] a,
      int aStep,
      float[] panel,
      int depth,
      float[] start,
      int startAt,
      int startRow,
      float[] c,
      int cAt,
      int stride) {
    var c00 = load(start, startAt);
    var c01 = load(start, startAt + LANES);
    var c10 = load(start, startAt + startRow);
    var c11 = load(start, startAt + startRow + LANES);
    var c20 = load(start, startAt + 2 * startRow);
    var c21 = load(start, startAt + 2 * startRow + LANES);
    var c30 = load(start, startAt + 3 * startRow);
    var c31 = load(start, startAt + 3 * startRow + LANES);
    var c40 = load(start, startAt + 4 * startRow);
    var c41 = load(start, startAt + 4 * startRow + LANES);
    var c50 = load(start, startAt + 5 * startRow);
    var c51 = load(start, startAt + 5 * startRow + LANES);
    for (int k = 0, i = 2; k < depth; k++, i += aStep) {
      var b0 = load(panel, k * PANEL_WIDTH);
      var b1 = load(panel, k * PANEL_WIDTH + LANES);
      var a0 = FloatVector.broadcast(SPECIES, a[k * LEFT_PANEL_WIDTH]);
      c00 = a0.fma(b0, c00);
      c01 = a0.fma(b1, c01);
      var a1 = FloatVector.broadcast(SPECIES, a[k * LEFT_PANEL_WIDTH + 1]);
      c10 = a1.fma(b0, c10);
      c11 = a1.fma(b1, c11);
      var a2 = FloatVector.broadcast(SPECIES, a[i]);
      c20 = a2.fma(b0, c20);
      c21 = a2.fma(b1, c21);
      var a3 = FloatVector.broadcast(SPECIES, a[k * LEFT_PANEL_WIDTH + 3]);
      c30 = a3.fma(b0, c30);
      c31 = a3.fma(b1, c31);
      var a4 = FloatVector.broadcast(SPECIES, a[i + 2]);
      c40 = a4.fma(b0, c40);
      c41 = a4.fma(b1, c41);
      var a5 = FloatVector.broadcast(SPECIES, a[k * LEFT_PANEL_WIDTH + 5]);
      c50 = a5.fma(b0, c50);
      c51 = a5.fma(b1, c51);
    }
    c00.intoArray(c, cAt);
    c01.intoArray(c, cAt + LANES);
    c10.intoArray(c, cAt + stride);
    c11.intoArray(c, cAt + stride + LANES);
    c20.intoArray(c, cAt + 2 * stride);
    c21.intoArray(c, cAt + 2 * stride + LANES);
    c30.intoArray(c, cAt + 3 * stride);
    c31.intoArray(c, cAt + 3 * stride + LANES);
    c40.intoArray(c, cAt + 4 * stride);
    c41.intoArray(c, cAt + 4 * stride + LANES);
    c50.intoArray(c, cAt + 5 * stride);
    c51.intoArray(c, cAt + 5 * stride + LANES);
  }

  /** One vector of columns, which is too little work to copy anything for. */
  private static void narrowTile(
      float[] a,
      int aAt,
      int aRow,
      int aStep,
      float[] b,
      int bAt,
      int depth,
      float[] start,
      int startAt,
      int startRow,
      float[] c,
      int cAt,
      int stride) {
    var c00 = load(start, startAt);
    var c10 = load(start, startAt + startRow);
    var c20 = load(start, startAt + 2 * startRow);
    var c30 = load(start, startAt + 3 * startRow);
    var c40 = load(start, startAt + 4 * startRow);
    var c50 = load(start, startAt + 5 * startRow);
    for (int k = 0, i = aAt, j = bAt; k < depth; k++, i += aStep, j += stride) {
      var b0 = load(b, j);
      var a0 = FloatVector.broadcast(SPECIES, a[i]);
      c00 = a0.fma(b0, c00);
      var a1 = FloatVector.broadcast(SPECIES, a[i + aRow]);
      c10 = a1.fma(b0, c10);
      var a2 = FloatVector.broadcast(SPECIES, a[i + 2 * aRow]);
      c20 = a2.fma(b0, c20);
      var a3 = FloatVector.broadcast(SPECIES, a[i + 3 * aRow]);
      c30 = a3.fma(b0, c30);
      var a4 = FloatVector.broadcast(SPECIES, a[i + 4 * aRow]);
      c40 = a4.fma(b0, c40);
      var a5 = FloatVector.broadcast(SPECIES, a[i + 5 * aRow]);
      c50 = a5.fma(b0, c50);
    }
    c00.intoArray(c, cAt);
    c10.intoArray(c, cAt + stride);
    c20.intoArray(c, cAt + 2 * stride);
    c30.intoArray(c, cAt + 3 * stride);
    c40.intoArray(c, cAt + 4 * stride);
    c50.intoArray(c, cAt + 5 * stride);
  }

  private static FloatVector load(float[] values, int at) {
    return FloatVector.fromArray(SPECIES, values, at);
  }
}
