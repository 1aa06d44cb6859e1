package dev.preflab.storage.arrays.jhdf;

import dev.preflab.core.BadInputException;
import io.jhdf.BufferBuilder;
import io.jhdf.api.Attribute;
import io.jhdf.api.WritableAttributeImpl;
import io.jhdf.dataset.NoParent;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.EnumDataType;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import io.jhdf.object.datatype.StringData;
import io.jhdf.object.datatype.VariableLength;
import io.jhdf.object.message.AttributeInfoMessage;
import io.jhdf.object.message.AttributeMessage;
import io.jhdf.object.message.DataLayoutMessage;
import io.jhdf.object.message.DataSpaceMessage;
import io.jhdf.object.message.DataTypeMessage;
import io.jhdf.object.message.FillValueMessage;
import io.jhdf.object.message.GroupInfoMessage;
import io.jhdf.object.message.LinkInfoMessage;
import io.jhdf.object.message.LinkMessage;
import io.jhdf.object.message.Message;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;

/**
 * The headers of HDF5 objects (section IV.A of the format's specification). jHDF's writer cannot
 * add to a file or stream an array, and writes neither booleans nor text as h5py does.
 */
public final class Headers {
  public static final int SUPERBLOCK_BYTES = 48;

  /** h5py's boolean: an enum of FALSE = 0 and TRUE = 1 over int8. */
  private static final byte[] BOOLEAN =
      enumeration(new FixedPoint(1), Map.of(0, "FALSE", 1, "TRUE"));

  private static final long NO_ADDRESS = -1;

  private Headers() {}

  /** Returns a version 2 superblock. */
  public static byte[] superblock(long fileSize, long root) {
    return bytes(
        new BufferBuilder()
            .writeBytes(HexFormat.of().parseHex("894844460d0a1a0a"))
            .writeByte(2)
            .writeByte(Long.BYTES)
            .writeByte(Long.BYTES)
            .writeByte(0)
            .writeLong(0)
            .writeLong(NO_ADDRESS)
            .writeLong(fileSize)
            .writeLong(root)
            .appendChecksum()
            .build());
  }

  public static byte[] booleanType() {
    return BOOLEAN.clone();
  }

  /** Returns the type of ASCII text that is padded with zeros to a width. */
  public static byte[] textType(int width) {
    return bytes(
        new BufferBuilder().writeByte(0x13).writeByte(1).writeShort(0).writeInt(width).build());
  }

  /** Returns the header of an array of this type, whose values lie together at an address. */
  public static byte[] array(byte[] type, long[] shape, long address, long length) {
    var messages = new BufferBuilder();
    add(messages, DataTypeMessage.MESSAGE_TYPE, type);
    add(messages, DataSpaceMessage.MESSAGE_TYPE, space(shape, false));
    add(messages, FillValueMessage.NO_FILL);
    add(messages, DataLayoutMessage.ContiguousDataLayoutMessage.create(address, length));
    return header(messages);
  }

  /**
   * Returns the header of a group.
   *
   * @param attributes Java's numbers, or attributes of the file that is being added to
   */
  public static byte[] group(Map<String, Long> members, Map<String, Object> attributes) {
    var messages = new BufferBuilder();
    add(messages, GroupInfoMessage.createBasic());
    add(messages, LinkInfoMessage.createBasic());
    add(messages, AttributeInfoMessage.create());
    members.forEach((name, address) -> add(messages, LinkMessage.create(name, address)));
    attributes.forEach(
        (name, value) ->
            add(
                messages,
                AttributeMessage.MESSAGE_TYPE,
                value instanceof Attribute kept
                    ? copy(kept)
                    : bytes(
                        AttributeMessage.create(
                                name,
                                new WritableAttributeImpl(name, NoParent.INSTANCE, value, false))
                            .toBuffer())));
    return header(messages);
  }

  /** The value is copied as it is stored; text points into a heap, which the file keeps. */
  private static byte[] copy(Attribute attribute) {
    byte[] name = (attribute.getName() + "\0").getBytes(StandardCharsets.UTF_8);
    byte[] type = type(attribute.getDataType());
    byte[] space = space(attribute.getDimensionsAsLong(), attribute.isEmpty());
    return bytes(
        new BufferBuilder()
            .writeByte(3)
            .writeByte(0)
            .writeShort(name.length)
            .writeShort(type.length)
            .writeShort(space.length)
            .writeByte(1)
            .writeBytes(name)
            .writeBytes(type)
            .writeBytes(space)
            .writeBytes(attribute.isEmpty() ? new byte[0] : bytes(attribute.getBuffer()))
            .build());
  }

  /** Encodes a type of numbers, flags or text. */
  public static byte[] type(DataType type) {
    return switch (type) {
      case FixedPoint _, FloatingPoint _, StringData _ -> bytes(type.toBuffer());
      case EnumDataType flags -> enumeration(flags.getBaseType(), flags.getEnumMapping());
      case VariableLength text ->
          bytes(
              new BufferBuilder()
                  .writeByte(0x19)
                  .writeByte(text.getType())
                  .writeShort(
                      text.isVariableLengthString()
                              && text.getEncoding().equals(StandardCharsets.UTF_8)
                          ? 1
                          : 0)
                  .writeInt(text.getSize())
                  .writeBytes(type(text.getParent()))
                  .build());
      default ->
          throw new BadInputException(
              "an HDF5 attribute of the input holds neither numbers, flags nor text, and cannot be copied; write .npz or .csv");
    };
  }

  private static byte[] enumeration(DataType base, Map<Integer, String> names) {
    var sorted = new TreeMap<>(names);
    BufferBuilder type =
        new BufferBuilder()
            .writeByte(0x38)
            .writeShort(names.size())
            .writeByte(0)
            .writeInt(base.getSize())
            .writeBytes(type(base));
    sorted
        .values()
        .forEach(name -> type.writeBytes((name + "\0").getBytes(StandardCharsets.UTF_8)));
    sorted
        .keySet()
        .forEach(
            value ->
                type.writeBytes(
                    Arrays.copyOf(
                        ByteBuffer.allocate(Long.BYTES)
                            .order(ByteOrder.LITTLE_ENDIAN)
                            .putLong(value)
                            .array(),
                        base.getSize())));
    return bytes(type.build());
  }

  /** With no axes, a space is a single value (type 0) or nothing (type 2). */
  private static byte[] space(long[] shape, boolean empty) {
    BufferBuilder space =
        new BufferBuilder()
            .writeByte(2)
            .writeByte(shape.length)
            .writeByte(0)
            .writeByte(shape.length > 0 ? 1 : empty ? 2 : 0);
    LongStream.of(shape).forEach(space::writeLong);
    return bytes(space.build());
  }

  private static void add(BufferBuilder messages, Message message) {
    add(messages, message.getMessageType(), bytes(message.toBuffer()));
  }

  private static void add(BufferBuilder messages, int type, byte[] body) {
    messages.writeByte(type).writeShort(body.length).writeByte(0).writeBytes(body);
  }

  /** Version 2, with the messages' length in four bytes. */
  private static byte[] header(BufferBuilder messages) {
    byte[] body = bytes(messages.build());
    return bytes(
        new BufferBuilder()
            .writeBytes("OHDR".getBytes(StandardCharsets.US_ASCII))
            .writeByte(2)
            .writeByte(2)
            .writeInt(body.length)
            .writeBytes(body)
            .appendChecksum()
            .build());
  }

  private static byte[] bytes(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(bytes);
    return bytes;
  }
}
