package dev.preflab.storage.arrays;

import dev.hardwood.internal.compression.Decompressor;
import dev.hardwood.internal.encoding.DeltaBinaryPackedDecoder;
import dev.hardwood.internal.metadata.PageHeader;
import dev.hardwood.internal.thrift.PageHeaderReader;
import dev.hardwood.internal.thrift.ThriftCompactReader;
import dev.hardwood.metadata.Encoding;
import dev.hardwood.schema.ColumnSchema;
import dev.preflab.core.BadInputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Objects;

/**
 * Decodes the pages of one column whose rows all have the same number of values. Hardwood's own
 * readers assemble lists of any shape, at several times the cost, and cannot select a name with a
 * dot.
 */
final class ParquetPages {
  private static final int MOST_PAGE_VALUES = 1 << 28;

  /** Receives a page's values, in an array that is used again. */
  interface Sink {
    void accept(long index, double[] values, int count);
  }

  private final String place;
  private final ColumnSchema column;
  private final ElementType type;
  private final int width;
  private final Sink sink;
  private double[] dictionary = {};
  private double[] values = {};
  private int[] levels = {};
  private int[] indexes = {};
  private long done;

  /** Booleans, which take one bit, have the type INT8 here. */
  ParquetPages(String place, ColumnSchema column, ElementType type, int width, Sink sink) {
    this.place = place;
    this.column = column;
    this.type = type;
    this.width = width;
    this.sink = sink;
  }

  /** Decodes the column's part of one row group, which ends before this row. */
  void read(ByteBuffer chunk, Decompressor codec, long endRow) throws IOException {
    while (chunk.hasRemaining()) {
      var thrift = new ThriftCompactReader(chunk.slice());
      PageHeader header = PageHeaderReader.read(thrift);
      ByteBuffer body =
          chunk.slice(chunk.position() + thrift.getBytesRead(), header.compressedPageSize());
      chunk.position(chunk.position() + thrift.getBytesRead() + body.capacity());
      switch (header.type()) {
        case DICTIONARY_PAGE -> {
          dictionary =
              new double
                  [Objects.checkIndex(
                      header.dictionaryPageHeader().numValues(),
                      header.uncompressedPageSize() + 1)];
          plain(
              codec.decompress(body, header.uncompressedPageSize()),
              0,
              dictionary,
              dictionary.length);
        }
        case DATA_PAGE ->
            firstVersion(header, codec.decompress(body, header.uncompressedPageSize()), endRow);
        case DATA_PAGE_V2 -> secondVersion(header, body, codec, endRow);
        case INDEX_PAGE -> {}
      }
    }
    if (done != endRow * width) {
      throw uneven(done);
    }
  }

  /** The levels are compressed with the values, and each kind starts with its length. */
  private void firstVersion(PageHeader header, byte[] page, long endRow) throws IOException {
    int count = reserve(header.dataPageHeader().numValues(), endRow);
    var lengths = ByteBuffer.wrap(page).order(ByteOrder.LITTLE_ENDIAN);
    int definitions = column.maxRepetitionLevel() == 0 ? 0 : Integer.BYTES + lengths.getInt(0);
    int start =
        column.maxDefinitionLevel() == 0
            ? definitions
            : definitions + Integer.BYTES + lengths.getInt(definitions);
    int present = readLevels(page, Integer.BYTES, definitions + Integer.BYTES, count);
    emit(header.dataPageHeader().encoding(), page, start, present, count);
  }

  /** The levels come first, uncompressed. */
  private void secondVersion(PageHeader header, ByteBuffer body, Decompressor codec, long endRow)
      throws IOException {
    var page = header.dataPageHeaderV2();
    int count = reserve(page.numValues(), endRow);
    byte[] levelBytes =
        new byte[page.repetitionLevelsByteLength() + page.definitionLevelsByteLength()];
    body.get(levelBytes);
    int present = readLevels(levelBytes, 0, page.repetitionLevelsByteLength(), count);
    byte[] data = new byte[body.remaining()];
    body.get(body.position(), data);
    boolean compressed = page.isCompressed() && data.length > 0;
    emit(
        page.encoding(),
        compressed
            ? codec.decompress(body.slice(), header.uncompressedPageSize() - levelBytes.length)
            : data,
        0,
        present,
        count);
  }

  private int reserve(int count, long endRow) {
    if (done + Objects.checkIndex(count, MOST_PAGE_VALUES) > endRow * width) {
      throw uneven(done);
    }
    if (count > values.length) {
      values = new double[count];
      levels = new int[count];
      indexes = new int[count];
    }
    return count;
  }

  /**
   * Checks that rows start where they should, keeps the definition levels, and counts the values.
   */
  private int readLevels(byte[] bytes, int repetitions, int definitions, int count) {
    if (column.maxRepetitionLevel() > 0) {
      HybridRuns.decode(bytes, repetitions, bits(column.maxRepetitionLevel()), levels, count);
      // With the right number of rows in the group, none can start anywhere else.
      for (int i = Math.floorMod(-done, width); i < count; i += width) {
        if (levels[i] != 0) {
          throw uneven(done + i);
        }
      }
    }
    int full = column.maxDefinitionLevel();
    if (full == 0) {
      return count;
    }
    HybridRuns.decode(bytes, definitions, bits(full), levels, count);
    int absent = 0;
    for (int i = 0; i < count; i++) {
      absent += (levels[i] - full) >>> 31;
    }
    return count - absent;
  }

  private void emit(Encoding encoding, byte[] page, int at, int present, int count)
      throws IOException {
    if (present > 0) {
      decode(encoding, page, at, present);
    }
    // Missing values take no room in the page, so the rest move back to their places.
    for (int i = count - 1, source = present; source <= i; i--) {
      values[i] = levels[i] == column.maxDefinitionLevel() ? values[--source] : Double.NaN;
    }
    sink.accept(done, values, count);
    done += count;
  }

  private void decode(Encoding encoding, byte[] page, int at, int count) throws IOException {
    switch (encoding) {
      case PLAIN -> plain(page, at, values, count);
      case PLAIN_DICTIONARY, RLE_DICTIONARY -> lookUp(dictionary, page, at + 1, page[at], count);
      case RLE -> lookUp(new double[] {0, 1}, page, at + Integer.BYTES, 1, count);
      case BYTE_STREAM_SPLIT -> {
        byte[] joined = new byte[count * type.bytes()];
        for (int i = 0; i < joined.length; i++) {
          joined[i] = page[at + i % type.bytes() * count + i / type.bytes()];
        }
        plain(joined, 0, values, count);
      }
      case DELTA_BINARY_PACKED -> {
        var deltas = new DeltaBinaryPackedDecoder(page, at);
        for (int i = 0; i < count; i++) {
          values[i] = (double) (type == ElementType.INT64 ? deltas.readLong() : deltas.readInt());
        }
      }
      default -> throw new BadInputException(place + ": the encoding " + encoding + " is not read");
    }
  }

  private void lookUp(double[] table, byte[] page, int at, int bits, int count) {
    HybridRuns.decode(page, at, bits, indexes, count);
    for (int i = 0; i < count; i++) {
      values[i] = table[indexes[i]];
    }
  }

  private void plain(byte[] page, int at, double[] target, int count) {
    ByteBuffer data = ByteBuffer.wrap(page).position(at).slice().order(ByteOrder.LITTLE_ENDIAN);
    if (type == ElementType.FLOAT32) {
      FloatBuffer floats = data.asFloatBuffer();
      for (int i = 0; i < count; i++) {
        target[i] = floats.get(i);
      }
    } else {
      for (int i = 0; i < count; i++) {
        target[i] =
            type == ElementType.INT8 ? (data.get(i >> 3) >> (i & 7)) & 1 : type.get(data, i);
      }
    }
  }

  private static int bits(int most) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(most);
  }

  private BadInputException uneven(long index) {
    return new BadInputException(
        "%s, near row %d: not every row has the %d values that the metadata lists"
            .formatted(place, index / width, width));
  }
}
