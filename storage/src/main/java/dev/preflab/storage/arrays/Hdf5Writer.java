package dev.preflab.storage.arrays;

import static dev.preflab.core.BadInputException.require;

import io.jhdf.BufferBuilder;
import io.jhdf.ObjectHeader;
import io.jhdf.api.WritableAttributeImpl;
import io.jhdf.dataset.NoParent;
import io.jhdf.exceptions.HdfException;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.EnumDataType;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import io.jhdf.object.message.AttributeInfoMessage;
import io.jhdf.object.message.AttributeMessage;
import io.jhdf.object.message.DataLayoutMessage;
import io.jhdf.object.message.DataSpace;
import io.jhdf.object.message.DataSpaceMessage;
import io.jhdf.object.message.DataTypeMessage;
import io.jhdf.object.message.FillValueMessage;
import io.jhdf.object.message.GroupInfoMessage;
import io.jhdf.object.message.LinkInfoMessage;
import io.jhdf.object.message.LinkMessage;
import io.jhdf.object.message.Message;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * Writes HDF5 from the leaves up, with jHDF's messages. Unlike jHDF's own writer it streams, writes
 * booleans as h5py does, and can link to arrays that a copied file already holds.
 */
public final class Hdf5Writer implements Closeable {
  private static final int SUPERBLOCK_BYTES = 48;
  private static final long NO_ADDRESS = -1;
  private static final int BUFFER_BYTES = 1 << 16;

  /** h5py's boolean, in the format's own terms: an enum of FALSE = 0 and TRUE = 1 over int8. */
  private static final byte[] BOOLEAN_TYPE =
      HexFormat.of()
          .parseHex(
              "3802000001000000"
                  + "100800000100000000000800"
                  + "46414c534500"
                  + "5452554500"
                  + "0001");

  /** jHDF writes only signed integers. */
  private static final byte[] UINT8_TYPE = HexFormat.of().parseHex("100000000100000000000800");

  private final FileChannel channel;
  private final OutputStream out;
  private long position;

  private Hdf5Writer(Path path) throws IOException {
    channel = FileChannel.open(path, StandardOpenOption.WRITE, StandardOpenOption.CREATE);
    position = Math.max(SUPERBLOCK_BYTES, channel.size());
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
    int[] sides = LongStream.of(array.shape()).mapToInt(_ -> 1).toArray();
    DataSpace ones = DataSpace.fromObject(Array.newInstance(byte.class, sides));
    return header(
        List.of(
            DataTypeMessage.create(typeOf(array.type())),
            DataSpaceMessage.create(DataSpace.modifyDimensions(ones, array.shape())),
            FillValueMessage.NO_FILL,
            DataLayoutMessage.ContiguousDataLayoutMessage.create(data, array.bytes())));
  }

  private static DataType typeOf(ArrayContent.Type type) {
    return switch (type) {
      case FLOAT32 -> FloatingPoint.FLOAT;
      case FLOAT64 -> FloatingPoint.DOUBLE;
      case INT64 -> new FixedPoint(Long.BYTES);
      case UINT8 ->
          new FixedPoint(ByteBuffer.wrap(UINT8_TYPE).order(ByteOrder.LITTLE_ENDIAN)) {
            @Override
            public ByteBuffer toBuffer() {
              return ByteBuffer.wrap(UINT8_TYPE);
            }
          };
      case BOOLEAN ->
          new EnumDataType(ByteBuffer.wrap(BOOLEAN_TYPE).order(ByteOrder.LITTLE_ENDIAN)) {
            @Override
            public ByteBuffer toBuffer() {
              return ByteBuffer.wrap(BOOLEAN_TYPE);
            }
          };
    };
  }

  /** Writes a group with members at these addresses, and returns its own. */
  public long group(Map<String, Long> members, Map<String, Object> attributes) throws IOException {
    List<Message> messages =
        new ArrayList<>(
            List.of(
                GroupInfoMessage.createBasic(),
                LinkInfoMessage.createBasic(),
                AttributeInfoMessage.create()));
    members.forEach((name, address) -> messages.add(LinkMessage.create(name, address)));
    attributes.forEach((name, value) -> attribute(name, value).ifPresent(messages::add));
    return header(messages);
  }

  /** Minari's seeds are unsigned. Other types that jHDF can read but not write are dropped. */
  private static Optional<Message> attribute(String name, Object value) {
    boolean unsigned = value instanceof BigInteger;
    try {
      return Optional.of(
          AttributeMessage.create(
              name,
              new WritableAttributeImpl(
                  name,
                  NoParent.INSTANCE,
                  value instanceof BigInteger big ? big.longValue() : value,
                  unsigned)));
    } catch (HdfException e) {
      return Optional.empty();
    }
  }

  private long header(List<Message> messages) throws IOException {
    long address = position;
    ByteBuffer header = new ObjectHeader.ObjectHeaderV2(address, messages).toBuffer();
    byte[] bytes = new byte[header.remaining()];
    header.get(bytes);
    out.write(bytes);
    position += bytes.length;
    return address;
  }

  /**
   * Completes the file with a version 2 superblock that makes this group its root, and a last few
   * words.
   */
  public void finish(long root, String trailer) throws IOException {
    out.write(trailer.getBytes(StandardCharsets.US_ASCII));
    position += trailer.length();
    out.flush();
    channel.write(
        new BufferBuilder()
            .writeBytes(HexFormat.of().parseHex("894844460d0a1a0a"))
            .writeByte(2)
            .writeByte(Long.BYTES)
            .writeByte(Long.BYTES)
            .writeByte(0)
            .writeLong(0)
            .writeLong(NO_ADDRESS)
            .writeLong(position)
            .writeLong(root)
            .appendChecksum()
            .build(),
        0);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
