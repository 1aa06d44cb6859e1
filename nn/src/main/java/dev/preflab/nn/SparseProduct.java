package dev.preflab.nn;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * The matrix product that skips the zeros of the left-hand matrix, which are half or more of a
 * ReLU's outputs and gradients. Skipping them changes no sum.
 *
 * <p>It loads a vector for every multiplication, so the right-hand matrix is copied, a panel at a
 * time, to memory that is aligned and whose known size needs no index checks.
 */
final class SparseProduct {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();
  private static final long VECTOR_BYTES = SPECIES.vectorByteSize();
  private static final int PANEL_WIDTH = 8 * LANES;

  /** One long tells which values of a row, within a panel's depth, are not zero. */
  private static final int PANEL_DEPTH = Long.SIZE;

  private static final long PANEL_ROW_BYTES = 8 * VECTOR_BYTES;
  private static final long PANEL_BYTES = PANEL_DEPTH * PANEL_ROW_BYTES;
  private static final int MAX_ROWS = 320;
  private static final int SAMPLES = 48;

  /** Below this depth a tile spends more on its start and its end than on multiplying. */
  private static final int LEAST_TILE_DEPTH = 12;

  private static final ThreadLocal<SparseProduct> OF_THREAD =
      ThreadLocal.withInitial(SparseProduct::new);

  private final MemorySegment panel = Arena.ofAuto().allocate(PANEL_BYTES, 64);
  private final long[] masks = new long[MAX_ROWS];
  private final int[] halfMasks = new int[2 * LANES];

  private SparseProduct() {}

  /** Computes the first columns of the product, where that pays, and returns how many. */
  @SuppressWarnings("ReferenceEquality") // Only the very same buffer means "accumulate".
  static int multiply(
      Matrix a, boolean transposeA, Matrix b, Matrix start, Matrix c, int firstRow, int endRow) {
    int columns = c.paddedColumns() / PANEL_WIDTH * PANEL_WIDTH;
    if (columns == 0 || firstRow == endRow || (b.rows() >= LEAST_TILE_DEPTH && !isSparse(a))) {
      return 0;
    }
    SparseProduct product = OF_THREAD.get();
    int aRow = transposeA ? 1 : a.stride();
    int aStep = transposeA ? a.stride() : 1;
    for (int top = firstRow; top < endRow; top += MAX_ROWS) {
      int rows = Math.min(MAX_ROWS, endRow - top);
      for (int k = 0; k < b.rows(); k += PANEL_DEPTH) {
        int depth = Math.min(PANEL_DEPTH, b.rows() - k);
        int aAt = top * aRow + k * aStep;
        if (transposeA) {
          product.maskColumns(a.data(), aAt, aStep, rows, depth);
        } else {
          product.maskRows(a.data(), aAt, aRow, rows, depth);
        }
        Matrix from = k == 0 ? start : c;
        int startRow = from == c ? c.stride() : 0;
        for (int column = 0; column < columns; column += PANEL_WIDTH) {
          fillPanel(b.data(), b.offset(k) + column, b.stride(), depth, product.panel);
          for (int row = 0; row < rows; row++) {
            row(
                a.data(),
                aAt + row * aRow,
                aStep,
                product.masks[row],
                product.panel,
                from.data(),
                (top + row) * startRow + column,
                c.data(),
                c.offset(top + row) + column);
          }
        }
      }
    }
    return columns;
  }

  /**
   * Says whether two fifths of some scattered values are zero. Either answer gives the same sums.
   */
  private static boolean isSparse(Matrix a) {
    int zeros = 0;
    for (int i = 0; i < SAMPLES; i++) {
      int column = (int) ((long) i * a.columns() / SAMPLES);
      int row = (int) ((long) (i * 29 % SAMPLES) * a.rows() / SAMPLES);
      zeros += a.get(row, column) == 0 ? 1 : 0;
    }
    return 5 * zeros >= 2 * SAMPLES;
  }

  private void maskRows(float[] a, int from, int stride, int rows, int depth) {
    for (int row = 0, at = from; row < rows; row++, at += stride) {
      long mask = 0;
      for (int k = 0; k < PANEL_DEPTH; k += LANES) {
        if (k < depth) {
          mask |= load(a, at + k).compare(VectorOperators.NE, 0).toLong() << k;
        }
      }
      masks[row] = mask & (-1L >>> (Long.SIZE - depth));
    }
  }

  private void maskColumns(float[] a, int from, int stride, int columns, int depth) {
    for (int column = 0; column < columns; column += LANES) {
      for (int half = 0; half < 2; half++) {
        var bits = IntVector.zero(IntVector.SPECIES_PREFERRED);
        int first = half * Integer.SIZE;
        for (int k = Math.min(depth, first + Integer.SIZE) - 1; k >= first; k--) {
          var magnitude =
              load(a, from + column + k * stride).reinterpretAsInts().and(Integer.MAX_VALUE);
          bits = bits.add(bits).add(magnitude.min(1));
        }
        bits.intoArray(halfMasks, half * LANES);
      }
      for (int lane = 0; lane < LANES; lane++) {
        masks[column + lane] =
            Integer.toUnsignedLong(halfMasks[lane])
                | (long) halfMasks[LANES + lane] << Integer.SIZE;
      }
    }
  }

  private static void fillPanel(float[] b, int from, int stride, int depth, MemorySegment target) {
    MemorySegment panel = target.asSlice(0, PANEL_BYTES);
    for (int k = 0, at = from; k < depth; k++, at += stride) {
      long to = (k & (PANEL_DEPTH - 1)) * PANEL_ROW_BYTES;
      for (int vector = 0; vector < 8; vector++) {
        load(b, at + vector * LANES)
            .intoMemorySegment(panel, to + vector * VECTOR_BYTES, ByteOrder.nativeOrder());
      }
    }
  }

  private static void row(
      float[] a,
      int aAt,
      int aStep,
      long mask,
      MemorySegment source,
      float[] start,
      int startAt,
      float[] c,
      int cAt) {
    MemorySegment panel = source.asSlice(0, PANEL_BYTES);
    var c0 = load(start, startAt);
    var c1 = load(start, startAt + LANES);
    var c2 = load(start, startAt + 2 * LANES);
    var c3 = load(start, startAt + 3 * LANES);
    var c4 = load(start, startAt + 4 * LANES);
    var c5 = load(start, startAt + 5 * LANES);
    var c6 = load(start, startAt + 6 * LANES);
    var c7 = load(start, startAt + 7 * LANES);
    long left = mask;
    for (int count = Long.bitCount(mask); count > 0; count--, left &= left - 1) {
      int k = Long.numberOfTrailingZeros(left) & (PANEL_DEPTH - 1);
      var value = FloatVector.broadcast(SPECIES, a[aAt + k * aStep]);
      long at = k * PANEL_ROW_BYTES;
      c0 = value.fma(load(panel, at), c0);
      c1 = value.fma(load(panel, at + VECTOR_BYTES), c1);
      c2 = value.fma(load(panel, at + 2 * VECTOR_BYTES), c2);
      c3 = value.fma(load(panel, at + 3 * VECTOR_BYTES), c3);
      c4 = value.fma(load(panel, at + 4 * VECTOR_BYTES), c4);
      c5 = value.fma(load(panel, at + 5 * VECTOR_BYTES), c5);
      c6 = value.fma(load(panel, at + 6 * VECTOR_BYTES), c6);
      c7 = value.fma(load(panel, at + 7 * VECTOR_BYTES), c7);
    }
    c0.intoArray(c, cAt);
    c1.intoArray(c, cAt + LANES);
    c2.intoArray(c, cAt + 2 * LANES);
    c3.intoArray(c, cAt + 3 * LANES);
    c4.intoArray(c, cAt + 4 * LANES);
    c5.intoArray(c, cAt + 5 * LANES);
    c6.intoArray(c, cAt + 6 * LANES);
    c7.intoArray(c, cAt + 7 * LANES);
  }

  private static FloatVector load(float[] values, int at) {
    return FloatVector.fromArray(SPECIES, values, at);
  }

  private static FloatVector load(MemorySegment values, long at) {
    return FloatVector.fromMemorySegment(SPECIES, values, at, ByteOrder.nativeOrder());
  }
}
