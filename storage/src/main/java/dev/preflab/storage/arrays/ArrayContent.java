package dev.preflab.storage.arrays;

import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.LongStream;

/**
 * An array to write, whose rows are produced as they are needed.
 *
 * @param parts tables whose values, one after another, fill the shape
 */
public record ArrayContent(Type type, long[] shape, List<Rows> parts) {
  private static final int BUFFER_BYTES = 1 << 16;

  /** The types that preflab writes, all little-endian. */
  public enum Type {
    FLOAT32(Float.BYTES),
    FLOAT64(Double.BYTES),
    INT64(Long.BYTES),
    UINT8(1),
    BOOLEAN(1);

    private final int bytes;

    Type(int bytes) {
      this.bytes = bytes;
    }
  }

  /** Returns an array of one axis, from tables of one column. */
  public static ArrayContent vector(Type type, List<Rows> parts) {
    return new ArrayContent(type, new long[] {rows(parts)}, parts);
  }

  public static ArrayContent matrix(List<Rows> parts) {
    return new ArrayContent(
        Type.FLOAT32, new long[] {rows(parts), parts.getFirst().width()}, parts);
  }

  /** Returns observations: a matrix, or images of bytes in their own shape. */
  public static ArrayContent observations(Spaces spaces, List<Rows> parts) {
    LongStream axes = spaces.observationShape().stream().mapToLong(side -> side);
    return new ArrayContent(
        spaces.holdsImages() ? Type.UINT8 : Type.FLOAT32,
        LongStream.concat(LongStream.of(rows(parts)), axes).toArray(),
        parts);
  }

  private static long rows(List<Rows> parts) {
    return parts.stream().mapToLong(Rows::count).sum();
  }

  long bytes() {
    return LongStream.of(shape).reduce(type.bytes, Math::multiplyExact);
  }

  void writeTo(OutputStream out) throws IOException {
    float[] row = new float[parts.getFirst().width()];
    int rowBytes = row.length * type.bytes;
    var buffer =
        ByteBuffer.allocate((int) Math.min(bytes(), BUFFER_BYTES + rowBytes))
            .order(ByteOrder.LITTLE_ENDIAN);
    for (Rows part : parts) {
      for (int t = 0; t < part.count(); t++) {
        if (buffer.remaining() < rowBytes) {
          out.write(buffer.array(), 0, buffer.position());
          buffer.clear();
        }
        part.copyRow(t, row, 0);
        encode(row, buffer);
      }
    }
    out.write(buffer.array(), 0, buffer.position());
  }

  private void encode(float[] row, ByteBuffer buffer) {
    for (float value : row) {
      switch (type) {
        case FLOAT32 -> buffer.putFloat(value);
        case FLOAT64 -> buffer.putDouble(value);
        case INT64 -> buffer.putLong((long) value);
        case UINT8, BOOLEAN -> buffer.put((byte) (int) value);
      }
    }
  }
}
