package dev.preflab.storage.arrays;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.storage.Failures;
import io.jhdf.api.Dataset;
import io.jhdf.api.dataset.ChunkedDataset;
import io.jhdf.api.dataset.ContiguousDataset;
import io.jhdf.dataset.DatasetBase;
import io.jhdf.object.datatype.BitField;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.EnumDataType;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import io.jhdf.object.datatype.OrderedDataType;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * An HDF5 dataset. Its bytes go straight into a table: jHDF's own arrays would double the memory.
 */
record Hdf5Array(
    String place,
    Dataset dataset,
    long[] shape,
    ElementType type,
    FileChannel channel,
    long baseAddress)
    implements NumericArray {
  private static final int SLAB_BYTES = 1 << 18;

  static Optional<ElementType> typeOf(DataType type) {
    return switch (type) {
      case EnumDataType flags -> typeOf(flags.getBaseType());
      case FloatingPoint _ ->
          sized(type, ElementType.FLOAT16, ElementType.FLOAT32, ElementType.FLOAT64);
      case FixedPoint whole when whole.isSigned() ->
          sized(type, ElementType.INT8, ElementType.INT16, ElementType.INT32, ElementType.INT64);
      case FixedPoint _, BitField _ ->
          sized(type, ElementType.UINT8, ElementType.UINT16, ElementType.UINT32, ElementType.INT64);
      default -> Optional.empty();
    };
  }

  private static Optional<ElementType> sized(DataType type, ElementType... candidates) {
    return Stream.of(candidates)
        .filter(candidate -> candidate.bytes() == type.getSize())
        .findFirst();
  }

  private ByteOrder order() {
    DataType stored =
        dataset.getDataType() instanceof EnumDataType flags
            ? flags.getBaseType()
            : dataset.getDataType();
    return ((OrderedDataType) stored).getByteOrder();
  }

  @Override
  public FloatTable read(int rowAxes) {
    require(
        size(0, shape.length) == 0 || !dataset.isEmpty() || width() == 1,
        place + ": no values were ever written to it");
    FloatTable table = allocate(rowAxes);
    if (dataset instanceof ChunkedDataset chunked) {
      new Hdf5Chunks(this, chunked, order(), table, 0).readAll();
    } else if (dataset.isEmpty()) {
      table.fill(fillValue());
    } else {
      long total = size(0, shape.length);
      int slab = SLAB_BYTES / type.bytes();
      LongStream.range(0, Math.ceilDiv(total, slab))
          .parallel()
          .forEach(
              i -> {
                int count = (int) Math.min(slab, total - i * slab);
                table.put(i * slab, type, values(i * slab, count), 0, count);
              });
    }
    return table;
  }

  @Override
  public void forEachRow(Consumer<float[]> sink) {
    require(!dataset.isEmpty() || length() == 0, place + ": no values were ever written to it");
    float[] row = new float[Math.toIntExact(width())];
    if (dataset instanceof ChunkedDataset chunked) {
      int band = chunked.getChunkDimensions()[0];
      FloatTable table = FloatTable.ofAnyWidth(place, Math.min(band, length()), row.length);
      for (long first = 0; first < length(); first += band) {
        new Hdf5Chunks(this, chunked, order(), table, first).readBand(first / band);
        for (int i = 0; i < Math.min(band, length() - first); i++) {
          table.slice(i, 1).copyRow(0, row, 0);
          sink.accept(row);
        }
      }
      return;
    }
    for (long first = 0; first < size(0, shape.length); first += row.length) {
      type.decode(values(first, row.length), 0, row, 0, row.length);
      sink.accept(row);
    }
  }

  /** Returns the value of elements that were never written. */
  float fillValue() {
    try {
      return dataset.getFillValue() instanceof Number number ? number.floatValue() : 0;
    } catch (BufferUnderflowException | NullPointerException e) {
      // The default fill value is stored with no bytes, which jHDF does not expect.
      return 0;
    }
  }

  /** Returns elements of a dataset that has no chunks. */
  private ByteBuffer values(long first, int count) {
    if (!(dataset instanceof ContiguousDataset contiguous)) {
      ByteBuffer all = ((DatasetBase) dataset).getDataBuffer();
      return all.slice(all.position() + (int) first * type.bytes(), count * type.bytes())
          .order(order());
    }
    long start = baseAddress + contiguous.getDataAddress() + first * type.bytes();
    try {
      return FileRanges.read(channel, start, count * type.bytes()).order(order());
    } catch (IOException e) {
      throw Failures.cannotRead(place, e);
    }
  }
}
