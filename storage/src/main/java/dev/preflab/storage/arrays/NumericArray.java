package dev.preflab.storage.arrays;

import java.util.Arrays;
import java.util.function.Consumer;

/** An array in a file, of which only the description has been read so far. */
public interface NumericArray {
  /** Returns the file and the array's name, to start a message. */
  String place();

  long[] shape();

  ElementType type();

  /** Reads it as a table whose rows run over the first {@code rowAxes} axes. */
  FloatTable read(int rowAxes);

  /** Reads it with one row for each index of the first axis. */
  default FloatTable read() {
    return read(1);
  }

  /** Passes on each index of the first axis in turn, in a buffer that is reused. */
  void forEachRow(Consumer<float[]> sink);

  default long length() {
    return shape().length == 0 ? 1 : shape()[0];
  }

  /** Returns the product of the axes from {@code from} up to {@code to}, or a huge number. */
  default long size(int from, int to) {
    return (long)
        Arrays.stream(shape()).limit(to).skip(from).asDoubleStream().reduce(1, (a, b) -> a * b);
  }

  /** Returns how many values each index of the first axis has. */
  default long width() {
    return size(1, shape().length);
  }

  /** Returns an empty table of the size that {@link #read(int)} gives. */
  default FloatTable allocate(int rowAxes) {
    return FloatTable.of(place(), size(0, rowAxes), size(rowAxes, shape().length));
  }
}
