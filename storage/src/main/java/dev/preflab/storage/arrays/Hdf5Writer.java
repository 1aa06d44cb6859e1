package dev.preflab.storage.arrays;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.storage.arrays.jhdf.Headers;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Writes HDF5 from the leaves up. It can link to arrays that a copied file already holds. */
public final class Hdf5Writer implements Closeable {
  private static final int BUFFER_BYTES = 1 << 16;

  private final FileChannel channel;
  private final OutputStream out;
  private long position;

  private Hdf5Writer(Path path) throws IOException {
    channel = FileChannel.open(path, StandardOpenOption.WRITE, StandardOpenOption.CREATE);
    position = Math.max(Headers.SUPERBLOCK_BYTES, channel.size());
    out =
        new BufferedOutputStream(
            Channels.newOutputStream(channel.position(position)), BUFFER_BYTES);
  }

  public static Hdf5Writer create(Path path) throws IOException {
    return new Hdf5Writer(path);
  }

  /** Starts from a copy of a file, in which every address keeps its meaning. */
  public static Hdf5Writer extend(Hdf5File original, Path path) throws IOException {
    require(
        original.isExtensible(),
        original.path()
            + ": an HDF5 file with a user block cannot be rewritten; write .npz or .csv");
    try (FileChannel source = FileChannel.open(original.path());
        FileChannel copy =
            FileChannel.open(path, StandardOpenOption.WRITE, StandardOpenOption.CREATE_NEW)) {
      while (copy.size() < source.size()) {
        source.transferTo(copy.size(), Long.MAX_VALUE, copy);
      }
    }
    return new Hdf5Writer(path);
  }

  /** Writes an array, and returns its address. */
  public long array(ArrayContent array) throws IOException {
    long data = position;
    array.writeTo(out);
    position += array.bytes();
    return append(Headers.array(typeOf(array.type()), array.shape(), data, array.bytes()));
  }

  /** Writes a list of ASCII texts, and returns its address. */
  public long texts(List<String> texts) throws IOException {
    int width = texts.stream().mapToInt(String::length).max().orElse(1);
    long data = position;
    for (String text : texts) {
      append(Arrays.copyOf(text.getBytes(StandardCharsets.US_ASCII), width));
    }
    return append(
        Headers.array(
            Headers.textType(width),
            new long[] {texts.size()},
            texts.isEmpty() ? -1 : data,
            position - data));
  }

  private static byte[] typeOf(ArrayContent.Type type) {
    return switch (type) {
      case FLOAT32 -> Headers.type(FloatingPoint.FLOAT);
      case FLOAT64 -> Headers.type(FloatingPoint.DOUBLE);
      case INT64 -> Headers.type(new FixedPoint(Long.BYTES));
      case UINT8 -> Headers.type(new FixedPoint(1, false));
      case BOOLEAN -> Headers.booleanType();
    };
  }

  /** Writes a group with members at these addresses, and returns its own. */
  public long group(Map<String, Long> members, Map<String, Object> attributes) throws IOException {
    return append(Headers.group(members, attributes));
  }

  private long append(byte[] bytes) throws IOException {
    out.write(bytes);
    position += bytes.length;
    return position - bytes.length;
  }

  /** Makes this group the root, and ends the file with a few words that no object refers to. */
  public void finish(long root, String trailer) throws IOException {
    append(trailer.getBytes(StandardCharsets.US_ASCII));
    out.flush();
    channel.write(ByteBuffer.wrap(Headers.superblock(position, root)), 0);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
