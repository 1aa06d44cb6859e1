package dev.preflab.storage.arrays;

import java.nio.ByteBuffer;

/** How a file stores one number. Booleans are bytes. */
enum ElementType {
  FLOAT16(2),
  FLOAT32(4),
  FLOAT64(8),
  INT8(1),
  INT16(2),
  INT32(4),
  INT64(8),
  UINT8(1),
  UINT16(2),
  UINT32(4);

  private static final int STRETCH = 1 << 12;

  private final int bytes;

  ElementType(int bytes) {
    this.bytes = bytes;
  }

  int bytes() {
    return bytes;
  }

  boolean isWhole() {
    return this != FLOAT16 && this != FLOAT32 && this != FLOAT64;
  }

  /** Returns the element with this index. */
  private double get(ByteBuffer data, int index) {
    int at = index * bytes;
    return switch (this) {
      case FLOAT16 -> Float.float16ToFloat(data.getShort(at));
      case FLOAT32 -> data.getFloat(at);
      case FLOAT64 -> data.getDouble(at);
      case INT8 -> data.get(at);
      case INT16 -> data.getShort(at);
      case INT32 -> data.getInt(at);
      case INT64 -> (double) data.getLong(at);
      case UINT8 -> Byte.toUnsignedInt(data.get(at));
      case UINT16 -> Short.toUnsignedInt(data.getShort(at));
      case UINT32 -> (double) Integer.toUnsignedLong(data.getInt(at));
    };
  }

  /** Passes on all the elements up to the buffer's limit. */
  void decode(ByteBuffer data, NumericArray.Sink sink) {
    int total = data.limit() / bytes;
    double[] values = new double[Math.min(total, STRETCH)];
    for (int done = 0; done < total; done += values.length) {
      int count = Math.min(values.length, total - done);
      for (int i = 0; i < count; i++) {
        values[i] = this == FLOAT32 ? data.getFloat((done + i) * Float.BYTES) : get(data, done + i);
      }
      sink.accept(values, count);
    }
  }
}
