package dev.preflab.storage.readers;

import dev.preflab.core.BadInputException;
import dev.preflab.storage.arrays.ArrayFile;
import dev.preflab.storage.arrays.FloatTable;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The arrays that hold one value for each step: rewards and flags. */
final class StepArrays {
  private StepArrays() {}

  /** Reads the first of these arrays that exists, or returns null. */
  static @Nullable FloatTable values(ArrayFile file, int steps, String... names) {
    return file.find(names)
        .map(file::array)
        .map(
            array -> {
              if (array.length() != steps || array.width() != 1) {
                throw new BadInputException(
                    "%s: expected one value for each of %d steps, not the shape %s"
                        .formatted(array.place(), steps, Arrays.toString(array.shape())));
              }
              return array.read();
            })
        .orElse(null);
  }

  static float @Nullable [] slice(@Nullable FloatTable values, int first, int count) {
    return values == null ? null : values.column(first, count);
  }

  /** Reads the first of these arrays that exists as flags; all are false if none does. */
  static BitSet flags(ArrayFile file, int steps, String... names) {
    FloatTable values = values(file, steps, names);
    var flags = new BitSet();
    for (int row = 0; values != null && row < steps; row++) {
      float value = values.get(row, 0);
      if (value == 1) {
        flags.set(row);
      } else if (value != 0) {
        throw new BadInputException(
            "%s, row %d: a flag must be 0 or 1, not %s"
                .formatted(file.array(file.find(names).orElseThrow()).place(), row, value));
      }
    }
    return flags;
  }
}
