package dev.preflab.storage.arrays;

import dev.preflab.rl.Rows;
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

  /** Returns an array whose first axis runs over the rows, each of this shape. */
  public static ArrayContent of(Type type, List<Integer> rowShape, List<Rows> parts) {
    LongStream rows = LongStream.of(parts.stream().mapToLong(Rows::count).sum());
    return new ArrayContent(
        type, LongStream.concat(rows, rowShape.stream().mapToLong(side -> side)).toArray(), parts);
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
        for (int i = 0; i < row.length; i++) {
          switch (type) {
            case FLOAT32 -> buffer.putFloat(row[i]);
            case FLOAT64 -> buffer.putDouble(ExactRows.valueOf(part, t, i));
            case INT64 -> buffer.putLong((long) ExactRows.valueOf(part, t, i));
            case UINT8, BOOLEAN -> buffer.put((byte) (int) row[i]);
          }
        }
      }
    }
    out.write(buffer.array(), 0, buffer.position());
  }
}
