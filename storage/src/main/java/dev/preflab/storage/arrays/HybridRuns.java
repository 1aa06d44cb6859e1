package dev.preflab.storage.arrays;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Parquet's encoding of levels and dictionary indexes: runs that repeat, or that are bit-packed.
 * One object makes one pass.
 */
final class HybridRuns {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final byte[] bytes;
  private final int bits;
  private final int mask;
  private int next;
  private int start;
  private boolean packed;

  /** Starts at {@code bytes[at]}, with numbers of this many bits. */
  HybridRuns(byte[] bytes, int at, int bits) {
    this.bytes = bytes;
    this.bits = bits;
    mask = (int) ((1L << bits) - 1);
    next = at;
  }

  void decode(int[] target, int count) {
    for (int done = 0; done < count; ) {
      int length = nextRun(count - done);
      if (packed) {
        unpack(target, done, length);
      } else {
        Arrays.fill(target, done, done + length, number(0));
      }
      done += length;
    }
  }

  /**
   * Looks at every {@code stride}-th number from the position {@code first} on, without unpacking
   * the rest. Returns the position of the first that is not {@code expected}, or else {@code
   * count}.
   */
  int firstOtherThan(int expected, int first, int stride, int count) {
    for (int done = 0, position = first; position < count; ) {
      int end = done + nextRun(count - done);
      while (position < end) {
        if (number(packed ? position - done : 0) != expected) {
          return position;
        }
        position += packed ? stride : Math.ceilDiv(end - position, stride) * stride;
      }
      done = end;
    }
    return count;
  }

  /** Moves to the next run, and returns its length, up to a limit. */
  private int nextRun(int most) {
    int header = 0;
    int shift = 0;
    do {
      header |= (bytes[next] & 0x7f) << shift;
      shift += 7;
    } while (bytes[next++] < 0);
    packed = (header & 1) == 1;
    start = next;
    next += packed ? (header >>> 1) * bits : (bits + 7) >> 3;
    return (int) Math.min(most, (header >>> 1) * (packed ? 8L : 1));
  }

  private void unpack(int[] target, int from, int count) {
    // Away from the end, whole words can be read with no check.
    if ((long) count * bits < Integer.MAX_VALUE
        && start + (long) count * bits / Byte.SIZE + Long.BYTES <= bytes.length) {
      for (int i = 0, bit = 0; i < count; i++, bit += bits) {
        target[from + i] = (int) ((long) LONGS.get(bytes, start + (bit >> 3)) >>> (bit & 7)) & mask;
      }
    } else {
      for (int i = 0; i < count; i++) {
        target[from + i] = number(i);
      }
    }
  }

  /** Returns a number of the current run. */
  private int number(int index) {
    long bit = (long) index * bits;
    int at = start + (int) (bit >> 3);
    long word = 0;
    for (int shift = 0; shift < (bit & 7) + bits; shift += Byte.SIZE) {
      word |= (bytes[at++] & 0xffL) << shift;
    }
    return (int) (word >>> (bit & 7)) & mask;
  }
}
