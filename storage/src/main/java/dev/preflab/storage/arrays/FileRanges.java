package dev.preflab.storage.arrays;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;

/** Reads from a given place in a file, so that threads can share one channel. */
final class FileRanges {
  /** Direct, since both the system and the codecs would otherwise copy it. */
  private static final ThreadLocal<ByteBuffer> BUFFER =
      ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(0));

  private FileRanges() {}

  /** Returns the bytes in a buffer that this thread's next call uses again. */
  static ByteBuffer read(FileChannel channel, long position, int length) throws IOException {
    if (BUFFER.get().capacity() < length) {
      BUFFER.set(ByteBuffer.allocateDirect(Math.max(length, length + length / 4)));
    }
    ByteBuffer buffer = BUFFER.get().clear().limit(length).order(ByteOrder.BIG_ENDIAN);
    while (buffer.hasRemaining()) {
      if (channel.read(buffer, position + buffer.position()) < 0) {
        throw new EOFException();
      }
    }
    return buffer.flip();
  }
}
