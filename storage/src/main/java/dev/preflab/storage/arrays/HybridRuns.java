package dev.preflab.storage.arrays;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Parquet's encoding of levels and dictionary indexes: runs that repeat, or that are bit-packed.
 */
final class HybridRuns {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private HybridRuns() {}

  /** Decodes {@code count} numbers of this many bits, from {@code bytes[at]} on. */
  static void decode(byte[] bytes, int at, int bits, int[] target, int count) {
    int mask = (int) ((1L << bits) - 1);
    for (int done = 0; done < count; ) {
      int header = 0;
      int shift = 0;
      do {
        header |= (bytes[at] & 0x7f) << shift;
        shift += 7;
      } while (bytes[at++] < 0);
      boolean packed = (header & 1) == 1;
      int length = (int) Math.min(count - done, (header >>> 1) * (packed ? 8L : 1));
      if (packed) {
        unpack(bytes, at, bits, target, done, length);
        at += (header >>> 1) * bits;
      } else {
        Arrays.fill(target, done, done + length, (int) word(bytes, at) & mask);
        at += (bits + 7) >> 3;
      }
      done += length;
    }
  }

  private static void unpack(byte[] bytes, int at, int bits, int[] target, int from, int count) {
    int mask = (int) ((1L << bits) - 1);
    // Away from the end, whole words can be read with no check.
    int safe =
        (long) count * bits < Integer.MAX_VALUE
                && at + (long) count * bits / Byte.SIZE + Long.BYTES <= bytes.length
            ? count
            : 0;
    for (int i = 0, bit = 0; i < safe; i++, bit += bits) {
      target[from + i] = (int) ((long) LONGS.get(bytes, at + (bit >> 3)) >>> (bit & 7)) & mask;
    }
    for (int i = safe; i < count; i++) {
      long bit = (long) i * bits;
      target[from + i] = (int) (word(bytes, at + (int) (bit >> 3)) >>> (bit & 7)) & mask;
    }
  }

  /** Reads eight bytes, or as many as are left. */
  private static long word(byte[] bytes, int at) {
    return at + Long.BYTES <= bytes.length
        ? (long) LONGS.get(bytes, at)
        : (long) LONGS.get(Arrays.copyOfRange(bytes, at, at + Long.BYTES), 0);
  }
}
