package dev.preflab.preferences.formula;

import dev.preflab.rl.Episode;

/** When in an episode a signal counts. */
public enum Timing {
  EACH,
  /** At its last step, however it ended. */
  END,
  /** At its last step, if it terminated. */
  TERMINATION,
  /** At its highest. Each step is paid what it adds to the record so far. */
  HIGHEST,
  LOWEST,
  /** On average. Each step is paid what it adds to the mean so far. */
  AVERAGE;

  /** Says whether it needs a running value in memory. */
  public boolean runs() {
    return this == HIGHEST || this == LOWEST || this == AVERAGE;
  }

  /** Says whether a step that is followed by this is paid, where nothing runs. */
  public boolean paysBefore(Episode.End end) {
    return this == EACH
        || end == Episode.End.TERMINATED
        || (this == END && end == Episode.End.CUT_OFF);
  }

  /** Returns the running value after the step with this number, counting from 1. */
  float advance(float running, float value, float step) {
    return switch (this) {
      case HIGHEST -> Math.max(running, value);
      case LOWEST -> Math.min(running, value);
      default -> running + (value - running) / step;
    };
  }

  /**
   * Returns what the values from {@code start} to {@code end} are worth together, as an episode
   * with this ending.
   */
  public float of(float[] values, int start, int end, Episode.End ending) {
    return switch (this) {
      case EACH -> sum(values, start, end);
      case AVERAGE -> sum(values, start, end) / (end - start);
      case END -> values[end - 1];
      case TERMINATION -> paysBefore(ending) ? values[end - 1] : 0;
      case HIGHEST -> highest(values, start, end, 0);
      case LOWEST -> -highest(values, start, end, Integer.MIN_VALUE);
    };
  }

  /** Four sums at once, since each waits for its last addition. */
  private static float sum(float[] values, int start, int end) {
    float a = 0;
    float b = 0;
    float c = 0;
    float d = 0;
    int row = start;
    for (; row + 3 < end; row += 4) {
      a += values[row];
      b += values[row + 1];
      c += values[row + 2];
      d += values[row + 3];
    }
    for (; row < end; row++) {
      a += values[row];
    }
    return a + b + (c + d);
  }

  /** Compares the floats as integers, which takes no branch. The sign bit is flipped on request. */
  private static float highest(float[] values, int start, int end, int flip) {
    int best = Integer.MIN_VALUE;
    for (int row = start; row < end; row++) {
      best = Math.max(best, ordered(Float.floatToRawIntBits(values[row]) ^ flip));
    }
    return Float.intBitsToFloat(ordered(best));
  }

  /** Maps a float's bits to an integer of the same order, and back. */
  private static int ordered(int bits) {
    return bits ^ (bits >> 31 >>> 1);
  }
}
