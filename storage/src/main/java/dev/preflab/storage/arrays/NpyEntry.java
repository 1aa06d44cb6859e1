package dev.preflab.storage.arrays;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.storage.Failures;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.openlca.npy.NpyFormatException;
import org.openlca.npy.NpyHeader;

/** One array of an npz archive. It is streamed, so that no copy in the file's own type is held. */
record NpyEntry(
    String place, ZipFile zip, ZipEntry entry, NpyHeader header, long[] shape, ElementType type)
    implements NumericArray {
  private static final int BUFFER_BYTES = 1 << 18;

  static NpyEntry open(String place, ZipFile zip, ZipEntry entry) {
    try (var in = new BufferedInputStream(zip.getInputStream(entry))) {
      NpyHeader header = NpyHeader.read(in);
      long[] shape =
          IntStream.of(header.dict().shape()).mapToLong(Integer::toUnsignedLong).toArray();
      var array = new NpyEntry(place, zip, entry, header, shape, typeOf(place, header));
      require(
          array.size(0, shape.length)
              <= (entry.getSize() - header.dataOffset()) / array.type.bytes(),
          place + ": truncated: it is too short for the shape " + Arrays.toString(shape));
      return array;
    } catch (NpyFormatException e) {
      require(
          !String.valueOf(e.getMessage()).endsWith("|O"),
          place
              + ": it is a pickle of Python objects, which is never loaded; save arrays of numbers");
      throw Failures.cannotRead(place, e);
    } catch (IOException | NegativeArraySizeException e) {
      throw Failures.cannotRead(place, e);
    }
  }

  private static ElementType typeOf(String place, NpyHeader header) {
    return switch (header.dict().dataType()) {
      case f2 -> ElementType.FLOAT16;
      case f4 -> ElementType.FLOAT32;
      case f8 -> ElementType.FLOAT64;
      case bool, i1 -> ElementType.INT8;
      case i2 -> ElementType.INT16;
      case i4 -> ElementType.INT32;
      case i8, u8 -> ElementType.INT64;
      case u1 -> ElementType.UINT8;
      case u2 -> ElementType.UINT16;
      case u4 -> ElementType.UINT32;
      case S, U -> throw new BadInputException(place + ": it holds text, not numbers");
    };
  }

  @Override
  public FloatTable read(int rowAxes) {
    FloatTable table = allocate(rowAxes);
    stream(
        in -> {
          var buffer = ByteBuffer.allocate(BUFFER_BYTES).order(header.byteOrder());
          if (header.dict().hasFortranOrder() && shape.length > 1) {
            readColumnMajor(in, buffer, table);
          } else {
            readRowMajor(in, buffer, table);
          }
        });
    return table;
  }

  @Override
  public void forEachRow(Consumer<float[]> sink) {
    require(
        !header.dict().hasFortranOrder(),
        place + ": it is in Fortran order; save numpy.ascontiguousarray of it");
    float[] row = new float[Math.toIntExact(width())];
    var buffer = ByteBuffer.allocate(row.length * type.bytes()).order(header.byteOrder());
    stream(
        in -> {
          for (long done = 0; done < length(); done++) {
            fill(in, buffer, row.length);
            type.decode(buffer, 0, row, 0, row.length);
            sink.accept(row);
          }
        });
  }

  private interface Reading {
    void from(InputStream values) throws IOException;
  }

  private void stream(Reading reading) {
    try (var in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
      in.skipNBytes(header.dataOffset());
      reading.from(in);
      in.transferTo(OutputStream.nullOutputStream());
      require(
          in.getChecksum().getValue() == entry.getCrc(),
          place + ": damaged: its checksum is wrong");
    } catch (IOException e) {
      throw Failures.cannotRead(place, e);
    }
  }

  double[] exactValues() {
    Limits.check(place, size(0, shape.length), type.bytes());
    int count = (int) size(0, shape.length);
    try (InputStream in = zip.getInputStream(entry)) {
      in.skipNBytes(header.dataOffset());
      var buffer = ByteBuffer.allocate(count * type.bytes()).order(header.byteOrder());
      fill(in, buffer, count);
      return IntStream.range(0, count).mapToDouble(i -> type.get(buffer, i)).toArray();
    } catch (IOException e) {
      throw Failures.cannotRead(place, e);
    }
  }

  private void readRowMajor(InputStream in, ByteBuffer buffer, FloatTable table)
      throws IOException {
    int atOnce = BUFFER_BYTES / type.bytes() / Math.max(1, table.width());
    for (int row = 0; row < table.rows(); ) {
      int rows = Math.min(atOnce, table.rowsTogether(row));
      fill(in, buffer, rows * table.width());
      type.decode(buffer, 0, table.block(row), table.offset(row), rows * table.width());
      row += rows;
    }
  }

  /** The first axis runs fastest, so each stretch along it is spread over the table's rows. */
  private void readColumnMajor(InputStream in, ByteBuffer buffer, FloatTable table)
      throws IOException {
    long stride = width();
    int atOnce = BUFFER_BYTES / type.bytes();
    for (long stretch = 0; stretch < stride; stretch++) {
      long start = 0;
      long rest = stretch;
      for (int axis = 1; axis < shape.length; axis++) {
        start = start * shape[axis] + rest % shape[axis];
        rest /= shape[axis];
      }
      int column = (int) (start % table.width());
      int row = (int) (start / table.width());
      int rowStep = (int) (stride / table.width());
      for (long done = 0; done < shape[0]; done += atOnce) {
        int count = (int) Math.min(atOnce, shape[0] - done);
        fill(in, buffer, count);
        for (int i = 0; i < count; i++, row += rowStep) {
          table.block(row)[table.offset(row) + column] = (float) type.get(buffer, i);
        }
      }
    }
  }

  private void fill(InputStream in, ByteBuffer buffer, int count) throws IOException {
    if (in.readNBytes(buffer.array(), buffer.arrayOffset(), count * type.bytes())
        < count * type.bytes()) {
      throw new EOFException();
    }
  }
}
