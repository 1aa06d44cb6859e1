package dev.preflab.nn;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The matrix product, in tiles whose sums stay in registers. Each tile, named for its rows and
 * vectors, is spelled out because the JIT keeps only local variables in registers.
 */
final class VectorProduct {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();

  /** The widest tile needs 21 registers. AVX-512 has 32, and AVX2 only 16. */
  private static final boolean MANY_REGISTERS = LANES == 16;

  /** Longer sums are split, so that a strip of the right-hand matrix stays in the nearest cache. */
  private static final int MAX_DEPTH = 128;

  /** The columns of that strip. */
  private static final int MAX_COLUMNS = 64;

  private VectorProduct() {}

  @SuppressWarnings("ReferenceEquality") // Only the very same buffer means "accumulate".
  static void multiply(
      Matrix a, boolean transposeA, Matrix b, Matrix start, Matrix c, int firstRow, int endRow) {
    int aRow = transposeA ? 1 : a.stride();
    int aStep = transposeA ? a.stride() : 1;
    int stride = c.stride();
    for (int k = 0; k < b.rows(); k += MAX_DEPTH) {
      int depth = Math.min(MAX_DEPTH, b.rows() - k);
      Matrix from = k == 0 ? start : c;
      int startRow = from == c ? stride : 0;
      for (int column = 0; column < c.paddedColumns(); column += MAX_COLUMNS) {
        int columns = Math.min(MAX_COLUMNS, c.paddedColumns() - column);
        // Six rows keep two multipliers busier than four, and two such tiles are three of four.
        int tallEnd =
            MANY_REGISTERS && columns == MAX_COLUMNS ? firstRow : endRow - (endRow - firstRow) % 12;
        for (int row = firstRow; row < endRow; row += row < tallEnd ? 6 : Kernels.TILE_ROWS) {
          strip(
              a.data(),
              row * aRow + k * aStep,
              aRow,
              aStep,
              b.data(),
              k * stride + column,
              stride,
              depth,
              from.data(),
              row * startRow + column,
              startRow,
              c.data(),
              row * stride + column,
              columns,
              row < tallEnd);
        }
      }
    }
  }

  /** Computes four or six rows, with the widest tiles that fit. */
  private static void strip(
      float[] a,
      int aAt,
      int aRow,
      int aStep,
      float[] b,
      int bAt,
      int stride,
      int depth,
      float[] start,
      int startAt,
      int startRow,
      float[] c,
      int cAt,
      int columns,
      boolean sixRows) {
    int j = 0;
    for (; MANY_REGISTERS && !sixRows && j + 4 * LANES <= columns; j += 4 * LANES) {
      fourByFour(
          a, aAt, aRow, aStep, b, bAt + j, stride, depth, start, startAt + j, startRow, c, cAt + j);
    }
    for (; j + 2 * LANES <= columns; j += 2 * LANES) {
      if (sixRows) {
        sixByTwo(
            a,
            aAt,
            aRow,
            aStep,
            b,
            bAt + j,
            stride,
            depth,
            start,
            startAt + j,
            startRow,
            c,
            cAt + j);
      } else {
        fourByTwo(
            a,
            aAt,
            aRow,
            aStep,
            b,
            bAt + j,
            stride,
            depth,
            start,
            startAt + j,
            startRow,
            c,
            cAt + j);
      }
    }
    if (j < columns && sixRows) {
      sixByOne(
          a, aAt, aRow, aStep, b, bAt + j, stride, depth, start, startAt + j, startRow, c, cAt + j);
    } else if (j < columns) {
      fourByOne(
          a, aAt, aRow, aStep, b, bAt + j, stride, depth, start, startAt + j, startRow, c, cAt + j);
    }
  }

  private static void fourByFour(
      float[] a,
      int aAt,
      int aRow,
      int aStep,
      float[] b,
      int bAt,
      int stride,
      int depth,
      float[] start,
      int startAt,
      int startRow,
      float[] c,
      int cAt) {
    var c00 = FloatVector.fromArray(SPECIES, start, startAt);
    var c01 = FloatVector.fromArray(SPECIES, start, startAt + LANES);
    var c02 = FloatVector.fromArray(SPECIES, start, startAt + 2 * LANES);
    var c03 = FloatVector.fromArray(SPECIES, start, startAt + 3 * LANES);
    var c10 = FloatVector.fromArray(SPECIES, start, startAt + startRow);
    var c11 = FloatVector.fromArray(SPECIES, start, startAt + startRow + LANES);
    var c12 = FloatVector.fromArray(SPECIES, start, startAt + startRow + 2 * LANES);
    var c13 = FloatVector.fromArray(SPECIES, start, startAt + startRow + 3 * LANES);
    var c20 = FloatVector.fromArray(SPECIES, start, startAt + 2 * startRow);
    var c21 = FloatVector.fromArray(SPECIES, start, startAt + 2 * startRow + LANES);
    var c22 = FloatVector.fromArray(SPECIES, start, startAt + 2 * startRow + 2 * LANES);
    var c23 = FloatVector.fromArray(SPECIES, start, startAt + 2 * startRow + 3 * LANES);
    var c30 = FloatVector.fromArray(SPECIES, start, startAt + 3 * startRow);
    var c31 = FloatVector.fromArray(SPECIES, start, startAt + 3 * startRow + LANES);
    var c32 = FloatVector.fromArray(SPECIES, start, startAt + 3 * startRow + 2 * LANES);
    var c33 = FloatVector.fromArray(SPECIES, start, startAt + 3 * startRow + 3 * LANES);
    for (int k = 0, i = aAt, j = bAt; k < depth; k++, i += aStep, j += stride) {
      var b0 = FloatVector.fromArray(SPECIES, b, j);
      var b1 = FloatVector.fromArray(SPECIES, b, j + LANES);
      var b2 = FloatVector.fromArray(SPECIES, b, j + 2 * LANES);
      var b3 = FloatVector.fromArray(SPECIES, b, j + 3 * LANES);
      var a0 = FloatVector.broadcast(SPECIES, a[i]);
      c00 = a0.fma(b0, c00);
      c01 = a0.fma(b1, c01);
      c02 = a0.fma(b2, c02);
      c03 = a0.fma(b3, c03);
      var a1 = FloatVector.broadcast(SPECIES, a[i + aRow]);
      c10 = a1.fma(b0, c10);
      c11 = a1.fma(b1, c11);
      c12 = a1.fma(b2, c12);
      c13 = a1.fma(b3, c13);
      var a2 = FloatVector.broadcast(SPECIES, a[i + 2 * aRow]);
      c20 = a2.fma(b0, c20);
      c21 = a2.fma(b1, c21);
      c22 = a2.fma(b2, c22);
      c23 = a2.fma(b3, c23);
      var a3 = FloatVector.broadcast(SPECIES, a[i + 3 * aRow]);
      c30 = a3.fma(b0, c30);
      c31 = a3.fma(b1, c31);
      c32 = a3.fma(b2, c32);
      c33 = a3.fma(b3, c33);
    }
    c00.intoArray(c, cAt);
    c01.intoArray(c, cAt + LANES);
    c02.intoArray(c, cAt + 2 * LANES);
    c03.intoArray(c, cAt + 3 * LANES);
    c10.intoArray(c, cAt + stride);
    c11.intoArray(c, cAt + stride + LANES);
    c12.intoArray(c, cAt + stride + 2 * LANES);
    c13.intoArray(c, cAt + stride + 3 * LANES);
    c20.intoArray(c, cAt + 2 * stride);
    c21.intoArray(c, cAt + 2 * stride + LANES);
    c22.intoArray(c, cAt + 2 * stride + 2 * LANES);
    c23.intoArray(c, cAt + 2 * stride + 3 * LANES);
    c30.intoArray(c, cAt + 3 * stride);
    c31.intoArray(c, cAt + 3 * stride + LANES);
    c32.intoArray(c, cAt + 3 * stride + 2 * LANES);
    c33.intoArray(c, cAt + 3 * stride + 3 * LANES);
  }

  private static void sixByTwo(
      float[] a,
      int aAt,
      int aRow,
      int aStep,
      float[] b,
      int bAt,
      int stride,
      int depth,
      float[] start,
      int startAt,
      int startRow,
      float[] c,
      int cAt) {
    var c00 = FloatVector.fromArray(SPECIES, start, startAt);
    var c01 = FloatVector.fromArray(SPECIES, start, startAt + LANES);
    var c10 = FloatVector.fromArray(SPECIES, start, startAt + startRow);
    var c11 = FloatVector.fromArray(SPECIES, start, startAt + startRow + LANES);
    var c20 = FloatVector.fromArray(SPECIES, start, startAt + 2 * startRow);
    var c21 = FloatVector.fromArray(SPECIES, start, startAt + 2 * startRow + LANES);
    var c30 = FloatVector.fromArray(SPECIES, start, startAt + 3 * startRow);
    var c31 = FloatVector.fromArray(SPECIES, start, startAt + 3 * startRow + LANES);
    var c40 = FloatVector.fromArray(SPECIES, start, startAt + 4 * startRow);
    var c41 = FloatVector.fromArray(SPECIES, start, startAt + 4 * startRow + LANES);
    var c50 = FloatVector.fromArray(SPECIES, start, startAt + 5 * startRow);
    var c51 = FloatVector.fromArray(SPECIES, start, startAt + 5 * startRow + LANES);
    for (int k = 0, i = aAt, j = bAt; k < depth; k++, i += aStep, j += stride) {
      var b0 = FloatVector.fromArray(SPECIES, b, j);
      var b1 = FloatVector.fromArray(SPECIES, b, j + LANES);
      var a0 = FloatVector.broadcast(SPECIES, a[i]);
      c00 = a0.fma(b0, c00);
      c01 = a0.fma(b1, c01);
      var a1 = FloatVector.broadcast(SPECIES, a[i + aRow]);
      c10 = a1.fma(b0, c10);
      c11 = a1.fma(b1, c11);
      var a2 = FloatVector.broadcast(SPECIES, a[i + 2 * aRow]);
      c20 = a2.fma(b0, c20);
      c21 = a2.fma(b1, c21);
      var a3 = FloatVector.broadcast(SPECIES, a[i + 3 * aRow]);
      c30 = a3.fma(b0, c30);
      c31 = a3.fma(b1, c31);
      var a4 = FloatVector.broadcast(SPECIES, a[i + 4 * aRow]);
      c40 = a4.fma(b0, c40);
      c41 = a4.fma(b1, c41);
      var a5 = FloatVector.broadcast(SPECIES, a[i + 5 * aRow]);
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

  private static void fourByTwo(
      float[] a,
      int aAt,
      int aRow,
      int aStep,
      float[] b,
      int bAt,
      int stride,
      int depth,
      float[] start,
      int startAt,
      int startRow,
      float[] c,
      int cAt) {
    var c00 = FloatVector.fromArray(SPECIES, start, startAt);
    var c01 = FloatVector.fromArray(SPECIES, start, startAt + LANES);
    var c10 = FloatVector.fromArray(SPECIES, start, startAt + startRow);
    var c11 = FloatVector.fromArray(SPECIES, start, startAt + startRow + LANES);
    var c20 = FloatVector.fromArray(SPECIES, start, startAt + 2 * startRow);
    var c21 = FloatVector.fromArray(SPECIES, start, startAt + 2 * startRow + LANES);
    var c30 = FloatVector.fromArray(SPECIES, start, startAt + 3 * startRow);
    var c31 = FloatVector.fromArray(SPECIES, start, startAt + 3 * startRow + LANES);
    for (int k = 0, i = aAt, j = bAt; k < depth; k++, i += aStep, j += stride) {
      var b0 = FloatVector.fromArray(SPECIES, b, j);
      var b1 = FloatVector.fromArray(SPECIES, b, j + LANES);
      var a0 = FloatVector.broadcast(SPECIES, a[i]);
      c00 = a0.fma(b0, c00);
      c01 = a0.fma(b1, c01);
      var a1 = FloatVector.broadcast(SPECIES, a[i + aRow]);
      c10 = a1.fma(b0, c10);
      c11 = a1.fma(b1, c11);
      var a2 = FloatVector.broadcast(SPECIES, a[i + 2 * aRow]);
      c20 = a2.fma(b0, c20);
      c21 = a2.fma(b1, c21);
      var a3 = FloatVector.broadcast(SPECIES, a[i + 3 * aRow]);
      c30 = a3.fma(b0, c30);
      c31 = a3.fma(b1, c31);
    }
    c00.intoArray(c, cAt);
    c01.intoArray(c, cAt + LANES);
    c10.intoArray(c, cAt + stride);
    c11.intoArray(c, cAt + stride + LANES);
    c20.intoArray(c, cAt + 2 * stride);
    c21.intoArray(c, cAt + 2 * stride + LANES);
    c30.intoArray(c, cAt + 3 * stride);
    c31.intoArray(c, cAt + 3 * stride + LANES);
  }

  private static void sixByOne(
      float[] a,
      int aAt,
      int aRow,
      int aStep,
      float[] b,
      int bAt,
      int stride,
      int depth,
      float[] start,
      int startAt,
      int startRow,
      float[] c,
      int cAt) {
    var c00 = FloatVector.fromArray(SPECIES, start, startAt);
    var c10 = FloatVector.fromArray(SPECIES, start, startAt + startRow);
    var c20 = FloatVector.fromArray(SPECIES, start, startAt + 2 * startRow);
    var c30 = FloatVector.fromArray(SPECIES, start, startAt + 3 * startRow);
    var c40 = FloatVector.fromArray(SPECIES, start, startAt + 4 * startRow);
    var c50 = FloatVector.fromArray(SPECIES, start, startAt + 5 * startRow);
    for (int k = 0, i = aAt, j = bAt; k < depth; k++, i += aStep, j += stride) {
      var b0 = FloatVector.fromArray(SPECIES, b, j);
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

  private static void fourByOne(
      float[] a,
      int aAt,
      int aRow,
      int aStep,
      float[] b,
      int bAt,
      int stride,
      int depth,
      float[] start,
      int startAt,
      int startRow,
      float[] c,
      int cAt) {
    var c00 = FloatVector.fromArray(SPECIES, start, startAt);
    var c10 = FloatVector.fromArray(SPECIES, start, startAt + startRow);
    var c20 = FloatVector.fromArray(SPECIES, start, startAt + 2 * startRow);
    var c30 = FloatVector.fromArray(SPECIES, start, startAt + 3 * startRow);
    for (int k = 0, i = aAt, j = bAt; k < depth; k++, i += aStep, j += stride) {
      var b0 = FloatVector.fromArray(SPECIES, b, j);
      var a0 = FloatVector.broadcast(SPECIES, a[i]);
      c00 = a0.fma(b0, c00);
      var a1 = FloatVector.broadcast(SPECIES, a[i + aRow]);
      c10 = a1.fma(b0, c10);
      var a2 = FloatVector.broadcast(SPECIES, a[i + 2 * aRow]);
      c20 = a2.fma(b0, c20);
      var a3 = FloatVector.broadcast(SPECIES, a[i + 3 * aRow]);
      c30 = a3.fma(b0, c30);
    }
    c00.intoArray(c, cAt);
    c10.intoArray(c, cAt + stride);
    c20.intoArray(c, cAt + 2 * stride);
    c30.intoArray(c, cAt + 3 * stride);
  }
}
