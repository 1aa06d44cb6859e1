package dev.preflab.storage.arrays;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.storage.arrays.jhdf.StoredBytes;
import io.jhdf.api.Dataset;
import io.jhdf.object.datatype.BitField;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.EnumDataType;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import io.jhdf.object.datatype.OrderedDataType;
import io.jhdf.storage.HdfBackingStorage;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.stream.Stream;

/** An HDF5 dataset. */
record Hdf5Array(
    String place, HdfBackingStorage file, Dataset dataset, long[] shape, ElementType type)
    implements NumericArray {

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
  public boolean isWhole() {
    return type.isWhole();
  }

  @Override
  public void stream(Sink sink) {
    var stored = new StoredBytes(place, file, dataset);
    require(
        size(0, shape.length) == 0 || size(1, shape.length) == 1 || stored.wasWritten(),
        place + ": no values were ever written to it");
    stored.stream(bytes -> type.decode(bytes.order(order()), sink));
  }
}
