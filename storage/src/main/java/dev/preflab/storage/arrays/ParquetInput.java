package dev.preflab.storage.arrays;

import dev.hardwood.InputFile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/**
 * A Parquet file as Hardwood sees it. Hardwood takes a dot in a column's name for nesting, and so
 * cannot select "observation.state"; this shows it a footer with other names of the same length.
 */
final class ParquetInput implements InputFile {
  private static final int TRAILER_BYTES = 8;

  private final Path path;
  private final FileChannel channel;
  private final List<String> dottedNames;
  private final long footerStart;

  /** The caller owns the channel. */
  ParquetInput(Path path, FileChannel channel, List<String> dottedNames) throws IOException {
    this.path = path;
    this.channel = channel;
    this.dottedNames = dottedNames;
    long end = channel.size() - TRAILER_BYTES;
    footerStart = end - read(end, Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN).getInt();
  }

  /** Returns the name under which Hardwood knows a column. */
  static String alias(String name) {
    return name.replace('.', '\u001f');
  }

  @Override
  public ByteBuffer readRange(long offset, int length) throws IOException {
    ByteBuffer bytes = read(offset, length);
    if (offset + length <= footerStart) {
      return bytes;
    }
    int from = (int) Math.max(0, footerStart - offset);
    String footer = StandardCharsets.ISO_8859_1.decode(bytes.slice(from, length - from)).toString();
    for (String name : dottedNames) {
      footer = footer.replace(encoded(name), encoded(alias(name)));
    }
    return bytes.put(from, footer.getBytes(StandardCharsets.ISO_8859_1));
  }

  /** Returns a name's bytes after the last byte of its length, as Thrift writes a string. */
  private static String encoded(String name) {
    byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
    return (char) (bytes.length < 128 ? bytes.length : bytes.length >> 7)
        + new String(bytes, StandardCharsets.ISO_8859_1);
  }

  private ByteBuffer read(long offset, int length) throws IOException {
    if (offset < 0 || length < 0 || offset + length > channel.size()) {
      throw new EOFException();
    }
    var bytes = ByteBuffer.allocate(length);
    while (bytes.hasRemaining()) {
      if (channel.read(bytes, offset + bytes.position()) < 0) {
        throw new EOFException();
      }
    }
    return bytes.flip();
  }

  @Override
  public long length() throws IOException {
    return channel.size();
  }

  @Override
  public String name() {
    return path.toString();
  }

  @Override
  public void open() {}

  @Override
  public void close() {}
}
