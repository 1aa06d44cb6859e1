package dev.preflab.storage.arrays;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.storage.Failures;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.openlca.npy.NpyDataType;
import org.openlca.npy.NpyFormatException;
import org.openlca.npy.NpyHeader;

/** One array of an npz archive. It is streamed, so that no copy in the file's own type is held. */
record NpyEntry(
    String place, ZipFile zip, ZipEntry entry, NpyHeader header, long[] shape, ElementType type)
    implements NumericArray {
  private static final int BUFFER_BYTES = 1 << 18;

  static boolean holdsNumbers(String place, ZipFile zip, ZipEntry entry) {
    try (var in = new BufferedInputStream(zip.getInputStream(entry))) {
      NpyDataType type = NpyHeader.read(in).dict().dataType();
      return type != NpyDataType.S && type != NpyDataType.U;
    } catch (NpyFormatException _) {
      return false;
    } catch (IOException | NegativeArraySizeException e) {
      throw Failures.cannotRead(place, e);
    }
  }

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
  public boolean isWhole() {
    return type.isWhole();
  }

  @Override
  public void stream(Sink sink) {
    if (header.dict().hasFortranOrder() && shape.length > 1) {
      streamTransposed(sink);
    } else {
      streamAsStored(sink);
    }
  }

  private void streamAsStored(Sink sink) {
    try (var in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
      in.skipNBytes(header.dataOffset());
      var buffer = ByteBuffer.allocate(BUFFER_BYTES).order(header.byteOrder());
      for (long left = size(0, shape.length) * type.bytes(); left > 0; left -= BUFFER_BYTES) {
        int length = (int) Math.min(left, BUFFER_BYTES);
        new DataInputStream(in).readFully(buffer.array(), buffer.arrayOffset(), length);
        type.decode(buffer.limit(length), sink);
      }
      in.transferTo(OutputStream.nullOutputStream());
      require(
          in.getChecksum().getValue() == entry.getCrc(),
          place + ": damaged: its checksum is wrong");
    } catch (IOException e) {
      throw Failures.cannotRead(place, e);
    }
  }

  /** In Fortran order the first axis runs fastest, so all must be read before a row is whole. */
  private void streamTransposed(Sink sink) {
    Limits.checkMemory(place, (double) size(0, shape.length) * Double.BYTES);
    double[] row = new double[Math.toIntExact(size(1, shape.length))];
    double[][] columns = new double[row.length][(int) shape[0]];
    long[] done = {0};
    streamAsStored(
        (values, count) -> {
          for (int i = 0; i < count; i++, done[0]++) {
            columns[(int) (done[0] / shape[0])][(int) (done[0] % shape[0])] = values[i];
          }
        });
    int[] places = IntStream.range(0, row.length).map(this::rowMajorPlace).toArray();
    for (int t = 0; t < shape[0]; t++) {
      for (int i = 0; i < row.length; i++) {
        row[places[i]] = columns[i][t];
      }
      sink.accept(row, row.length);
    }
  }

  private int rowMajorPlace(int column) {
    long place = 0;
    for (int axis = 1; axis < shape.length; axis++) {
      place = place * shape[axis] + column % shape[axis];
      column /= (int) shape[axis];
    }
    return (int) place;
  }
}
