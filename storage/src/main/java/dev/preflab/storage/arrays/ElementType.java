package dev.preflab.storage.arrays;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;

/** How a file stores one number. Booleans are bytes. */
public enum ElementType {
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

  private final int bytes;

  ElementType(int bytes) {
    this.bytes = bytes;
  }

  public int bytes() {
    return bytes;
  }

  public boolean isWhole() {
    return this != FLOAT16 && this != FLOAT32 && this != FLOAT64;
  }

  /** Returns the element with this index. */
  double get(ByteBuffer data, int index) {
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

  /** Converts {@code count} elements, from the index {@code first} on. */
  void decode(ByteBuffer data, int first, float[] target, int at, int count) {
    if (this == FLOAT32) {
      data.asFloatBuffer().get(first, target, at, count);
    } else if (this == FLOAT64) {
      DoubleBuffer doubles = data.asDoubleBuffer();
      for (int i = 0; i < count; i++) {
        target[at + i] = (float) doubles.get(first + i);
      }
    } else if (this == UINT8) {
      for (int i = 0; i < count; i++) {
        target[at + i] = data.get(first + i) & 0xFF;
      }
    } else {
      for (int i = 0; i < count; i++) {
        target[at + i] = (float) get(data, first + i);
      }
    }
  }
}
