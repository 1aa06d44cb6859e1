package dev.preflab.storage.arrays;

import static dev.preflab.core.BadInputException.require;

import dev.hardwood.HardwoodContext;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.schema.ColumnSchema;
import dev.preflab.core.BadInputException;
import dev.preflab.core.Threads;
import dev.preflab.storage.Failures;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The columns of a Parquet file that hold numbers, or lists of numbers of one length. */
public final class ParquetFile {
  /** Held here, since a logger that is collected forgets its level. */
  private static final Logger LIBRARY_LOG = Logger.getLogger("dev.hardwood");

  private static final int BATCH_VALUES = 1 << 15;

  static {
    LIBRARY_LOG.setLevel(Level.OFF);
  }

  /** The threads that decode pages, which many files can share. */
  public static final class Decoder implements AutoCloseable {
    private final HardwoodContext context = HardwoodContext.create(Threads.available());

    /** Opens the file for the length of the job, and turns the library's failures into one line. */
    public <T> T read(Path path, Function<ParquetFile, T> job) {
      try (var channel = FileChannel.open(path);
          var reader =
              ParquetFileReader.open(
                  new ParquetInput(path, channel, dottedNames(path, channel)), context)) {
        return job.apply(new ParquetFile(path, reader));
      } catch (IOException | RuntimeException e) {
        throw Failures.cannotRead(path, e);
      }
    }

    private List<String> dottedNames(Path path, FileChannel channel) throws IOException {
      try (var reader =
          ParquetFileReader.open(new ParquetInput(path, channel, List.of()), context)) {
        return reader.getFileSchema().getColumns().stream()
            .map(column -> column.fieldPath().topLevelName())
            .filter(name -> name.contains("."))
            .distinct()
            .toList();
      }
    }

    @Override
    public void close() {
      context.close();
    }
  }

  private final Path path;
  private final ParquetFileReader reader;

  private ParquetFile(Path path, ParquetFileReader reader) {
    this.path = path;
    this.reader = reader;
  }

  public Path path() {
    return path;
  }

  private Optional<ColumnSchema> find(String name) {
    return reader.getFileSchema().getColumns().stream()
        .filter(column -> column.fieldPath().topLevelName().equals(ParquetInput.alias(name)))
        .findFirst();
  }

  public boolean has(String name) {
    return find(name).isPresent();
  }

  private ColumnReader open(String name, int width) {
    ColumnSchema column =
        find(name)
            .orElseThrow(() -> new BadInputException(path + ": it has no column '" + name + "'"));
    return reader
        .buildColumnReader(column.columnIndex())
        .batchSize(Math.max(1, BATCH_VALUES / width))
        .build();
  }

  /** Reads a column with this many values in each row. A missing value becomes NaN. */
  public FloatTable floats(String name, int width) {
    FloatTable table = FloatTable.of(path, reader.getFileMetaData().numRows(), width);
    long done = 0;
    try (ColumnReader column = open(name, width)) {
      while (column.nextBatch()) {
        int count = checkedCount(column, name, width, done / width);
        table.put(done, floats(column, name, count), count);
        done += count;
      }
    }
    require(
        done == (long) table.rows() * width,
        path + ": column '" + name + "' is shorter than the file says");
    return table;
  }

  /** Reads a column of single numbers with no loss of precision. */
  public double[] doubles(String name) {
    Limits.check(path, reader.getFileMetaData().numRows(), 2);
    double[] values = new double[(int) reader.getFileMetaData().numRows()];
    int done = 0;
    try (ColumnReader column = open(name, 1)) {
      while (column.nextBatch()) {
        int count = checkedCount(column, name, 1, done);
        require(
            !column.getLeafValidity().hasNulls(),
            path + ": column '" + name + "' has missing values");
        IntToDoubleFunction value = values(column, name);
        for (int i = 0; i < count; i++) {
          values[done++] = value.applyAsDouble(i);
        }
      }
    }
    return values;
  }

  private int checkedCount(ColumnReader column, String name, int width, long firstRow) {
    int count = column.getValueCount();
    boolean even = count == column.getRecordCount() * width;
    if (even && column.getLayerCount() == 1) {
      int[] offsets = column.getLayerOffsets(0);
      for (int row = 0; row < column.getRecordCount(); row++) {
        even &= offsets[row] == row * width;
      }
    }
    if (!even) {
      throw new BadInputException(
          "%s, column '%s', rows %d to %d: not every row has the %d values that the metadata lists"
              .formatted(path, name, firstRow, firstRow + column.getRecordCount() - 1, width));
    }
    return count;
  }

  private float[] floats(ColumnReader column, String name, int count) {
    var validity = column.getLeafValidity();
    if (column.getColumnSchema().type() == PhysicalType.FLOAT && !validity.hasNulls()) {
      return column.getFloats();
    }
    IntToDoubleFunction value = values(column, name);
    float[] floats = new float[count];
    for (int i = 0; i < count; i++) {
      floats[i] = validity.isNull(i) ? Float.NaN : (float) value.applyAsDouble(i);
    }
    return floats;
  }

  private IntToDoubleFunction values(ColumnReader column, String name) {
    ColumnSchema schema = column.getColumnSchema();
    return switch (schema.type()) {
      case FLOAT -> {
        float[] values = column.getFloats();
        yield i -> values[i];
      }
      case DOUBLE -> {
        double[] values = column.getDoubles();
        yield i -> values[i];
      }
      case INT32 -> {
        int[] values = column.getInts();
        yield i -> values[i];
      }
      case INT64 -> {
        long[] values = column.getLongs();
        yield i -> (double) values[i];
      }
      case BOOLEAN -> {
        boolean[] values = column.getBooleans();
        yield i -> values[i] ? 1 : 0;
      }
      default -> {
        require(
            schema.logicalType() instanceof LogicalType.Float16Type,
            path + ": column '" + name + "' does not hold numbers");
        var halves = ByteBuffer.wrap(column.getBinaryValues()).order(ByteOrder.LITTLE_ENDIAN);
        int[] offsets = column.getBinaryOffsets();
        yield i -> Float.float16ToFloat(halves.getShort(offsets[i]));
      }
    };
  }
}
