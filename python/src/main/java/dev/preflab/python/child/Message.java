package dev.preflab.python.child;

import java.nio.ByteBuffer;
import tools.jackson.databind.JsonNode;

/** A reply from Python: named fields, and little-endian data. */
public record Message(JsonNode fields, ByteBuffer data) {
  /**
   * Reads the next {@code count} floats of the data into {@code target}, from position {@code at}.
   */
  public void read(float[] target, int at, int count) {
    data.asFloatBuffer().get(target, at, count);
    data.position(data.position() + Float.BYTES * count);
  }

  /** The same for unsigned bytes, such as pixels. */
  public void readBytes(float[] target, int at, int count) {
    byte[] bytes = data.array();
    int from = data.arrayOffset() + data.position();
    for (int i = 0; i < count; i++) {
      target[at + i] = bytes[from + i] & 0xFF;
    }
    data.position(data.position() + count);
  }

  /** Reads the next floats of the data. */
  public float[] read(int count) {
    float[] values = new float[count];
    read(values, 0, count);
    return values;
  }

  /** Reads the rest of the data as floats. */
  public float[] readAll() {
    return read(data.remaining() / Float.BYTES);
  }
}
