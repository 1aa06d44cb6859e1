package dev.preflab.storage.arrays;

import dev.preflab.core.BadInputException;
import java.util.Locale;

/** The sizes past which data is refused, before any memory is taken for it. */
public final class Limits {
  public static final int STEPS = 200_000_000;
  public static final int COLUMNS = 16_384;
  public static final int CATEGORIES = 1024;

  /** The rest of the heap is for rewards, clips and training. */
  private static final double HEAP_SHARE = 0.8;

  private Limits() {}

  /** Throws unless a table of floats of this size is within the limits and fits in memory. */
  public static void check(Object place, long rows, long columns) {
    if (rows > STEPS || columns > COLUMNS) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "%s: %,d rows of %,d columns are past the limit of %,d rows and %,d columns",
              place,
              rows,
              columns,
              STEPS,
              COLUMNS));
    }
    checkMemory(place, (double) rows * columns * Float.BYTES);
  }

  /** Throws unless so many bytes fit in memory. */
  public static void checkMemory(Object place, double bytes) {
    long room = (long) (HEAP_SHARE * Runtime.getRuntime().maxMemory());
    if (bytes > room) {
      throw new BadInputException(
          "%s: needs %d MB of memory, and there is room for %d MB"
              .formatted(place, (long) bytes >> 20, room >> 20));
    }
  }
}
