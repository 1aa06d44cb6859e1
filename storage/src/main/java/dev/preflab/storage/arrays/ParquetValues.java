package dev.preflab.storage.arrays;

import dev.preflab.core.BadInputException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;

/** The values of a Parquet page or dictionary, in the precision of the array that they go to. */
sealed interface ParquetValues {
  /** The pick that stands for NaN. */
  int MISSING = -1;

  /** Replaces the values. */
  void load(ElementType type, ByteBuffer data, int count);

  /** Stores the first values, from the position {@code index} in the flattened column on. */
  void store(long index, int count);

  /** The same, with the values at these positions. */
  void store(long index, int[] picks, int count);

  /** For the bulk of a file. */
  final class Floats implements ParquetValues {
    private final FloatTable table;

    /** NaN and then the values, so that a pick needs no branch. */
    private float[] values = {Float.NaN};

    private int size = 1;
    private float[] picked = {};

    Floats(FloatTable table) {
      this.table = table;
    }

    @Override
    public void load(ElementType type, ByteBuffer data, int count) {
      size = 1 + count;
      if (size > values.length) {
        values = Arrays.copyOf(values, size + size / 4);
      }
      type.decode(data, 0, values, 1, count);
    }

    @Override
    public void store(long index, int count) {
      table.put(index, values, 1, count);
    }

    @Override
    public void store(long index, int[] picks, int count) {
      if (count > picked.length) {
        picked = new float[count];
      }
      pick(values, size, picks, picked, count);
      table.put(index, picked, 0, count);
    }

    private static void pick(float[] values, int size, int[] picks, float[] target, int count) {
      for (int i = 0; i < count; i++) {
        target[i] = values[Objects.checkIndex(1 + picks[i], size)];
      }
    }
  }

  /** For indexes and times, which a float would round. None may be missing. */
  final class Doubles implements ParquetValues {
    private final String place;
    private final double[] column;
    private double[] values = {};

    Doubles(String place, double[] column) {
      this.place = place;
      this.column = column;
    }

    @Override
    public void load(ElementType type, ByteBuffer data, int count) {
      values = new double[count];
      for (int i = 0; i < count; i++) {
        values[i] = type.get(data, i);
        requirePresent(!Double.isNaN(values[i]));
      }
    }

    @Override
    public void store(long index, int count) {
      System.arraycopy(values, 0, column, (int) index, count);
    }

    @Override
    public void store(long index, int[] picks, int count) {
      for (int i = 0; i < count; i++) {
        requirePresent(picks[i] != MISSING);
        column[(int) index + i] = values[picks[i]];
      }
    }

    private void requirePresent(boolean present) {
      if (!present) {
        throw new BadInputException(place + ": a value is missing");
      }
    }
  }
}
