package dev.preflab.storage.arrays;

import java.nio.DoubleBuffer;

/** An array in a file, of which only the description has been read so far. */
public interface NumericArray {
  /** Takes the first values of an array that is then used again. */
  interface Sink {
    void accept(double[] values, int count);
  }

  /** Returns the file and the array's name, to start a message. */
  String place();

  long[] shape();

  /** Says whether its type is one of integers or booleans. */
  boolean isWhole();

  /** Passes on all values in row-major order, in stretches of any length. A missing one is NaN. */
  void stream(Sink sink);

  /** Reads it as a table whose rows run over the first {@code rowAxes} axes. */
  default FloatTable read(int rowAxes) {
    long width = size(rowAxes, shape().length);
    Limits.check(place(), size(0, rowAxes), width);
    var table = new FloatTable(place(), width);
    stream(table::add);
    return table.finish();
  }

  /** Reads all values, with no loss of precision. */
  default double[] values() {
    Limits.check(place(), size(0, shape().length), Double.BYTES / Float.BYTES);
    DoubleBuffer all = DoubleBuffer.allocate((int) size(0, shape().length));
    stream((values, count) -> all.put(values, 0, count));
    return all.array();
  }

  default long length() {
    return shape().length == 0 ? 1 : shape()[0];
  }

  /** Returns the product of the axes from {@code from} up to {@code to}, or a huge number. */
  default long size(int from, int to) {
    double product = 1;
    for (int axis = from; axis < Math.min(to, shape().length); axis++) {
      product *= (double) shape()[axis];
    }
    return (long) product;
  }
}
