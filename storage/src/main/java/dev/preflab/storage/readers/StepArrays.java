package dev.preflab.storage.readers;

import dev.preflab.core.BadInputException;
import dev.preflab.storage.arrays.ArrayFile;
import dev.preflab.storage.arrays.FloatTable;
import dev.preflab.storage.arrays.NumericArray;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The arrays that hold one value for each step: rewards and flags. */
final class StepArrays {
  private StepArrays() {}

  static int[] range(int first, int count) {
    int[] rows = new int[count];
    Arrays.setAll(rows, i -> first + i);
    return rows;
  }

  static NumericArray requireOneEach(NumericArray array, int steps) {
    if (array.size(0, array.shape().length) != steps) {
      throw new BadInputException(
          "%s: expected one value for each of %d steps, not the shape %s"
              .formatted(array.place(), steps, Arrays.toString(array.shape())));
    }
    return array;
  }

  /** Returns what gives the rewards of some rows, or null for them if the array does not exist. */
  static Function<int[], float @Nullable []> rewards(ArrayFile file, String name, int steps) {
    if (!file.has(name)) {
      return _ -> null;
    }
    NumericArray array = requireOneEach(file.array(name), steps);
    FloatTable table = array.read(array.shape().length);
    return rows -> table.column(0, rows);
  }

  static BitSet flags(NumericArray array, int steps) {
    var flags = new BitSet();
    int[] row = {0};
    requireOneEach(array, steps).stream(
        (values, count) -> {
          for (int i = 0; i < count; i++, row[0]++) {
            if (values[i] == 1) {
              flags.set(row[0]);
            } else if (values[i] != 0) {
              throw new BadInputException(
                  "%s, row %d: a flag must be 0 or 1, not %s"
                      .formatted(array.place(), row[0], values[i]));
            }
          }
        });
    return flags;
  }
}
