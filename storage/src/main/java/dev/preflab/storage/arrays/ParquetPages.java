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
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * Decodes the pages of one column whose rows all have the same number of values. Hardwood's own
 * readers assemble lists of any shape, at several times the cost, and cannot select a name with a
 * dot.
 */
final class ParquetPages {
  private static final int MOST_PAGE_VALUES = 1 << 28;

  private static final ByteBuffer FALSE_AND_TRUE = ByteBuffer.wrap(new byte[] {0, 1});

  private final String place;
  private final ColumnSchema column;
  private final ElementType type;
  private final int width;
  private final ParquetValues dictionary;
  private final ParquetValues plain;
  private int[] levels = {};
  private int[] indexes = {};
  private long done;

  /** Booleans, which take one bit, have the type INT8 here. */
  ParquetPages(
      String place,
      ColumnSchema column,
      ElementType type,
      int width,
      Supplier<ParquetValues> values) {
    this.place = place;
    this.column = column;
    this.type = type;
    this.width = width;
    dictionary = values.get();
    plain = values.get();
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
        case DICTIONARY_PAGE ->
            dictionary.load(
                type,
                littleEndian(codec.decompress(body, header.uncompressedPageSize()), 0),
                Objects.checkIndex(
                    header.dictionaryPageHeader().numValues(), header.uncompressedPageSize() + 1));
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
    if (count > indexes.length) {
      levels = new int[count];
      indexes = new int[count];
    }
    return count;
  }

  /** Checks that rows start where they should, and counts the values that are not missing. */
  private int readLevels(byte[] bytes, int repetitions, int definitions, int count) {
    // With the right number of rows in the group, none can start anywhere else.
    if (column.maxRepetitionLevel() > 0) {
      int wrong =
          new HybridRuns(bytes, repetitions, bits(column.maxRepetitionLevel()))
              .firstOtherThan(0, Math.floorMod(-done, width), width, count);
      if (wrong < count) {
        throw uneven(done + wrong);
      }
    }
    int full = column.maxDefinitionLevel();
    if (full == 0
        || new HybridRuns(bytes, definitions, bits(full)).firstOtherThan(full, 0, 1, count)
            == count) {
      return count;
    }
    new HybridRuns(bytes, definitions, bits(full)).decode(levels, count);
    return (int) Arrays.stream(levels, 0, count).filter(level -> level == full).count();
  }

  private void emit(Encoding encoding, byte[] page, int at, int present, int count)
      throws IOException {
    boolean inDictionary =
        encoding == Encoding.PLAIN_DICTIONARY || encoding == Encoding.RLE_DICTIONARY;
    ParquetValues values = inDictionary ? dictionary : plain;
    boolean indexed = present == 0 || decode(encoding, page, at, present);
    if (indexed || present < count) {
      // Missing values take no room in the page, so the rest move back to their places.
      for (int i = count - 1, source = present; i >= 0 && (source <= i || !indexed); i--) {
        if (levels[i] == column.maxDefinitionLevel()) {
          source--;
          indexes[i] = indexed ? indexes[source] : source;
        } else {
          indexes[i] = ParquetValues.MISSING;
        }
      }
      values.store(done, indexes, count);
    } else {
      values.store(done, count);
    }
    done += count;
  }

  /** Loads a page's values, and says whether {@code indexes} picks among them. */
  private boolean decode(Encoding encoding, byte[] page, int at, int count) throws IOException {
    switch (encoding) {
      case PLAIN_DICTIONARY, RLE_DICTIONARY -> {
        new HybridRuns(page, at + 1, page[at]).decode(indexes, count);
        return true;
      }
      case RLE -> {
        plain.load(ElementType.INT8, FALSE_AND_TRUE, 2);
        new HybridRuns(page, at + Integer.BYTES, 1).decode(indexes, count);
        return true;
      }
      case PLAIN ->
          plain.load(
              type,
              type == ElementType.INT8 ? booleans(page, at, count) : littleEndian(page, at),
              count);
      case BYTE_STREAM_SPLIT -> {
        byte[] joined = new byte[count * type.bytes()];
        for (int i = 0; i < joined.length; i++) {
          joined[i] = page[at + i % type.bytes() * count + i / type.bytes()];
        }
        plain.load(type, littleEndian(joined, 0), count);
      }
      case DELTA_BINARY_PACKED -> {
        var deltas = new DeltaBinaryPackedDecoder(page, at);
        ByteBuffer sums = ByteBuffer.allocate(count * type.bytes());
        for (int i = 0; i < count; i++) {
          if (type == ElementType.INT64) {
            sums.putLong(deltas.readLong());
          } else {
            sums.putInt(deltas.readInt());
          }
        }
        plain.load(type, sums.flip(), count);
      }
      default -> throw new BadInputException(place + ": the encoding " + encoding + " is not read");
    }
    return false;
  }

  private static ByteBuffer booleans(byte[] page, int at, int count) {
    byte[] values = new byte[count];
    for (int i = 0; i < count; i++) {
      values[i] = (byte) ((page[at + (i >> 3)] >> (i & 7)) & 1);
    }
    return ByteBuffer.wrap(values);
  }

  private static ByteBuffer littleEndian(byte[] page, int at) {
    return ByteBuffer.wrap(page).position(at).slice().order(ByteOrder.LITTLE_ENDIAN);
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
