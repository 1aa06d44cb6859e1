package dev.preflab.storage.arrays;

import dev.preflab.storage.Failures;
import io.jhdf.api.dataset.ChunkedDataset;
import io.jhdf.exceptions.HdfException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Spreads the chunks of a dataset, which may be cut along every axis, over a table. */
final class Hdf5Chunks {
  private final Hdf5Array array;
  private final ChunkedDataset dataset;
  private final ByteOrder order;
  private final FloatTable table;
  private final long[] shape;
  private final int[] chunk;

  /** The last axis along which the array is cut: from it on, a chunk's values lie together. */
  private final int runAxis;

  Hdf5Chunks(Hdf5Array array, ChunkedDataset dataset, ByteOrder order, FloatTable table) {
    this.array = array;
    this.dataset = dataset;
    this.order = order;
    this.table = table;
    shape = array.shape();
    chunk = dataset.getChunkDimensions();
    runAxis =
        IntStream.range(0, shape.length).filter(axis -> chunk[axis] != shape[axis]).max().orElse(0);
  }

  void readAll() {
    long across = 1;
    for (int axis = 1; axis < shape.length; axis++) {
      across *= Math.ceilDiv(shape[axis], chunk[axis]);
    }
    long perBand = across;
    // One thread takes a whole band of rows, so that threads never write to the same cache lines.
    LongStream.range(0, Math.ceilDiv(shape[0], chunk[0]))
        .parallel()
        .forEach(
            band -> {
              for (long i = 0; i < perBand; i++) {
                read(corner(band * perBand + i));
              }
            });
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

  private void read(int[] corner) {
    ByteBuffer bytes;
    try {
      bytes =
          dataset.getFilters().isEmpty()
              ? dataset.getRawChunkBuffer(corner)
              : ByteBuffer.wrap(dataset.getDecompressedChunk(corner));
    } catch (HdfException e) {
      // A chunk that was never written stands for the fill value, and the table starts as zeros.
      if (String.valueOf(e.getMessage()).startsWith("No chunk with offset")
          && array.fillValue() == 0) {
        return;
      }
      throw Failures.cannotRead(array.place(), e);
    }
    spread(bytes.order(order), corner, 0, 0, 0);
  }

  private void spread(ByteBuffer bytes, int[] corner, int axis, int inChunk, long inArray) {
    int count = (int) Math.min(chunk[axis], shape[axis] - corner[axis]);
    int source = inChunk * chunk[axis];
    long target = inArray * shape[axis] + corner[axis];
    if (axis < runAxis) {
      for (int i = 0; i < count; i++) {
        spread(bytes, corner, axis + 1, source + i, target + i);
      }
      return;
    }
    int inner = 1;
    for (int later = axis + 1; later < chunk.length; later++) {
      inner *= chunk[later];
    }
    table.put(target * inner, array.type(), bytes, source * inner, count * inner);
  }
}
