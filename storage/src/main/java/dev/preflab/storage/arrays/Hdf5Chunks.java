package dev.preflab.storage.arrays;

import dev.preflab.storage.Failures;
import io.jhdf.api.dataset.ChunkedDataset;
import io.jhdf.exceptions.HdfException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Spreads the chunks of a dataset, which may be cut along every axis, over a table. */
final class Hdf5Chunks {
  private static final int MOST_HELD_VALUES = 1 << 21;
  private static final int TILE_ROWS = 128;

  private final Hdf5Array array;
  private final ChunkedDataset dataset;
  private final ByteOrder order;
  private final FloatTable table;
  private final long firstRow;
  private final long[] shape;
  private final int[] chunk;
  private final int chunkSize;
  private final boolean filtered;

  /** The last axis along which the array is cut: from it on, a chunk's values lie together. */
  private final int runAxis;

  /** How many values each index of that axis has. */
  private final int inner;

  /** Takes a table that starts at the index {@code firstRow} of the first axis. */
  Hdf5Chunks(
      Hdf5Array array, ChunkedDataset dataset, ByteOrder order, FloatTable table, long firstRow) {
    this.firstRow = firstRow;
    this.array = array;
    this.dataset = dataset;
    this.order = order;
    this.table = table;
    shape = array.shape();
    chunk = dataset.getChunkDimensions();
    chunkSize = IntStream.of(chunk).reduce(1, Math::multiplyExact);
    Limits.check(array.place(), chunkSize, 1);
    filtered = !dataset.getFilters().isEmpty();
    runAxis =
        IntStream.range(0, shape.length).filter(axis -> chunk[axis] != shape[axis]).max().orElse(0);
    inner = (int) array.size(runAxis + 1, shape.length);
  }

  void readAll() {
    // One thread takes a whole band of rows, so that threads never write to the same cache lines.
    LongStream bands = LongStream.range(0, Math.ceilDiv(shape[0], chunk[0]));
    (array.size(0, shape.length) > MOST_HELD_VALUES ? bands.parallel() : bands)
        .forEach(this::readBand);
  }

  /** Reads the chunks that share their rows. */
  void readBand(long band) {
    long across =
        IntStream.range(1, shape.length)
            .mapToLong(axis -> Math.ceilDiv(shape[axis], chunk[axis]))
            .reduce(1, Math::multiplyExact);
    int atOnce = Math.max(1, MOST_HELD_VALUES / chunkSize);
    for (long first = 0; first < across; first += atOnce) {
      readSideBySide(band * across + first, (int) Math.min(atOnce, across - first));
    }
  }

  /**
   * h5py's chunks are tall and narrow, so a few rows are filled from all of them while in cache.
   */
  private void readSideBySide(long first, int count) {
    int[][] corners = new int[count][];
    float[][] values = new float[count][];
    for (int i = 0; i < count; i++) {
      corners[i] = corner(first + i);
      values[i] = decode(corners[i]);
    }
    int rows = (int) Math.min(chunk[0], shape[0] - corners[0][0]);
    int tile = count == 1 ? rows : TILE_ROWS;
    for (int row = 0; row < rows; row += tile) {
      for (int i = 0; i < count; i++) {
        spread(
            values[i],
            corners[i],
            0,
            row,
            corners[i][0] - firstRow + row,
            Math.min(tile, rows - row));
      }
    }
  }

  private int[] corner(long index) {
    int[] corner = new int[shape.length];
    for (int axis = shape.length - 1; axis >= 0; axis--) {
      long count = Math.ceilDiv(shape[axis], chunk[axis]);
      corner[axis] = (int) (index % count) * chunk[axis];
      index /= count;
    }
    return corner;
  }

  private float[] decode(int[] corner) {
    float[] values = new float[chunkSize];
    try {
      ByteBuffer bytes =
          filtered
              ? ByteBuffer.wrap(dataset.getDecompressedChunk(corner))
              : dataset.getRawChunkBuffer(corner);
      array.type().decode(bytes.order(order), 0, values, 0, chunkSize);
    } catch (HdfException e) {
      if (!String.valueOf(e.getMessage()).startsWith("No chunk with offset")) {
        throw Failures.cannotRead(array.place(), e);
      }
      // A chunk that was never written stands for the fill value.
      Arrays.fill(values, array.fillValue());
    }
    return values;
  }

  /**
   * Copies {@code count} indexes of an axis; source and target are flattened over the axes up to
   * it.
   */
  private void spread(float[] values, int[] corner, int axis, int source, long target, int count) {
    if (axis == runAxis) {
      table.put(target * inner, values, source * inner, count * inner);
      return;
    }
    int next = axis + 1;
    int length = (int) Math.min(chunk[next], shape[next] - corner[next]);
    if (next == runAxis) {
      table.putRuns(
          (target * shape[next] + corner[next]) * inner,
          (int) shape[next] * inner,
          values,
          source * chunk[next] * inner,
          chunk[next] * inner,
          count,
          length * inner);
    } else {
      for (int i = 0; i < count; i++) {
        spread(
            values,
            corner,
            next,
            (source + i) * chunk[next],
            (target + i) * shape[next] + corner[next],
            length);
      }
    }
  }
}
