package dev.preflab.storage.arrays;

import static dev.preflab.core.BadInputException.require;

import dev.hardwood.InputFile;
import dev.hardwood.internal.compression.DecompressorFactory;
import dev.hardwood.internal.reader.ParquetMetadataReader;
import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.schema.ColumnSchema;
import dev.hardwood.schema.FileSchema;
import dev.preflab.core.BadInputException;
import dev.preflab.storage.Failures;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The columns of a Parquet file that hold numbers, or lists of numbers of one length. */
public final class ParquetFile {
  /** Held here, since a logger that is collected forgets its level. */
  private static final Logger LIBRARY_LOG = Logger.getLogger("dev.hardwood");

  private static final DecompressorFactory CODECS = new DecompressorFactory(null);

  static {
    LIBRARY_LOG.setLevel(Level.OFF);
  }

  private final Path path;
  private final FileChannel channel;
  private final FileMetaData metadata;
  private final List<ColumnSchema> columns;

  private ParquetFile(Path path, FileChannel channel, FileMetaData metadata) {
    this.path = path;
    this.channel = channel;
    this.metadata = metadata;
    columns = FileSchema.fromSchemaElements(metadata.schema()).getColumns();
  }

  /** Opens the file for the length of the job, and turns the library's failures into one line. */
  public static <T> T read(Path path, Function<ParquetFile, T> job) {
    try (var channel = FileChannel.open(path)) {
      var footer = new Source(path.toString(), channel);
      return job.apply(new ParquetFile(path, channel, ParquetMetadataReader.readMetadata(footer)));
    } catch (IOException | RuntimeException e) {
      throw Failures.cannotRead(path, e);
    }
  }

  /**
   * The library's own kind of file starts Java's flight recorder, which takes a tenth of a second.
   */
  private record Source(String name, FileChannel channel) implements InputFile {
    @Override
    public void open() {}

    @Override
    public ByteBuffer readRange(long position, int length) throws IOException {
      ByteBuffer bytes = FileRanges.read(channel, position, length);
      return ByteBuffer.allocate(length).put(bytes).flip();
    }

    @Override
    public long length() throws IOException {
      return channel.size();
    }

    @Override
    public void close() {}
  }

  public Path path() {
    return path;
  }

  private Optional<ColumnSchema> find(String name) {
    return columns.stream()
        .filter(column -> column.fieldPath().topLevelName().equals(name))
        .findFirst();
  }

  public boolean has(String name) {
    return find(name).isPresent();
  }

  /** Reads a column with this many values in each row. A missing value becomes NaN. */
  public FloatTable floats(String name, int width) {
    FloatTable table = FloatTable.of(path, metadata.numRows(), width);
    decode(name, width, () -> new ParquetValues.Floats(table));
    return table;
  }

  /** Reads a column of single numbers, none missing, with no loss of precision. */
  public double[] doubles(String name) {
    Limits.check(path, metadata.numRows(), Double.BYTES / Float.BYTES);
    double[] all = new double[(int) metadata.numRows()];
    decode(name, 1, () -> new ParquetValues.Doubles(place(name), all));
    return all;
  }

  private void decode(String name, int width, Supplier<ParquetValues> values) {
    ColumnSchema column =
        find(name)
            .orElseThrow(() -> new BadInputException(path + ": it has no column '" + name + "'"));
    var pages = new ParquetPages(place(name), column, typeOf(column, name), width, values);

    long endRow = 0;
    try {
      for (RowGroup group : metadata.rowGroups()) {
        ColumnChunk chunk = group.columns().get(column.columnIndex());
        int size =
            Math.toIntExact(
                Objects.checkIndex(chunk.metaData().totalCompressedSize(), channel.size()));
        ByteBuffer bytes = FileRanges.read(channel, chunk.chunkStartOffset(), size);
        endRow += group.numRows();
        pages.read(bytes, CODECS.getDecompressor(chunk.metaData().codec()), endRow);
      }
    } catch (IOException e) {
      throw Failures.cannotRead(place(name), e);
    }
    require(
        endRow == metadata.numRows(), path + ": damaged: its row groups do not add up to its rows");
  }

  private ElementType typeOf(ColumnSchema column, String name) {
    LogicalType meaning = column.logicalType();
    require(
        !(meaning instanceof LogicalType.DecimalType),
        place(name) + ": decimals are not read; store floats");
    return switch (column.type()) {
      case FLOAT -> ElementType.FLOAT32;
      case DOUBLE -> ElementType.FLOAT64;
      case INT32 ->
          meaning instanceof LogicalType.IntType whole && !whole.isSigned()
              ? ElementType.UINT32
              : ElementType.INT32;
      case INT64 -> ElementType.INT64;
      case BOOLEAN -> ElementType.INT8;
      default -> {
        require(
            meaning instanceof LogicalType.Float16Type, place(name) + ": it does not hold numbers");
        yield ElementType.FLOAT16;
      }
    };
  }

  private String place(String name) {
    return path + ", column '" + name + "'";
  }
}
