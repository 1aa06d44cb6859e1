package dev.preflab.storage.arrays;

import static dev.preflab.core.BadInputException.require;

import dev.hardwood.InputFile;
import dev.hardwood.Validity;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.LayerKind;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.schema.ColumnSchema;
import dev.preflab.core.BadInputException;
import dev.preflab.storage.Failures;
import dev.preflab.storage.csv.CsvText;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A Parquet file. A column is an array with a row for each record, and a struct is a group. */
public final class ParquetFile implements ListedArrays {
  /** Held here, since a logger that is collected forgets its level. */
  private static final Logger LIBRARY_LOG = Logger.getLogger("dev.hardwood");

  private static final int BATCH_ROWS = 1024;

  static {
    LIBRARY_LOG.setLevel(Level.OFF);
  }

  private final Path path;
  private final ParquetFileReader file;
  private final Map<String, ColumnSchema> columns = new LinkedHashMap<>();

  private ParquetFile(Path path, ParquetFileReader file) {
    this.path = path;
    this.file = file;
    for (ColumnSchema column : file.getFileSchema().getColumns()) {
      String name = String.join("/", column.fieldPath().elements());
      columns.put(
          column.maxRepetitionLevel() == 0
              ? name
              : name.replaceAll("/(list/(element|item)|bag/array_element|array)(?=/|$)", ""),
          column);
    }
  }

  /** Opens the file for the length of the job, and turns the library's failures into one line. */
  public static <T> T read(Path path, Function<ParquetFile, T> job) {
    try (var file = ParquetFileReader.open(InputFile.of(path))) {
      return job.apply(new ParquetFile(path, file));
    } catch (IOException | RuntimeException e) {
      throw Failures.cannotRead(path, e);
    }
  }

  @Override
  public Path path() {
    return path;
  }

  @Override
  public Collection<String> names() {
    return columns.keySet();
  }

  public long rows() {
    return file.getFileMetaData().numRows();
  }

  @Override
  public String placeOf(String name) {
    return path + ", column " + CsvText.quote(name);
  }

  private ColumnSchema column(String name) {
    ColumnSchema column = columns.get(name);
    if (column == null) {
      throw new BadInputException(path + ": it has no column " + CsvText.quote(name));
    }
    return column;
  }

  public boolean holdsLists(String name) {
    return column(name).maxRepetitionLevel() > 0;
  }

  public boolean holdsText(String name) {
    return !holdsLists(name)
        && (column(name).logicalType() instanceof LogicalType.StringType
            || column(name).logicalType() instanceof LogicalType.EnumType);
  }

  /** Dates and times are stored as numbers too, but do not count as such. */
  @Override
  public boolean holdsNumbers(String name) {
    return columns.containsKey(name)
        && switch (column(name).logicalType()) {
          case null -> !column(name).type().name().matches(".*BYTE_ARRAY|INT96");
          case LogicalType.IntType _,
              LogicalType.DecimalType _,
              LogicalType.Float16Type _,
              LogicalType.NullType _ ->
              true;
          default -> false;
        };
  }

  /** Takes the width from the first row that has any values. */
  @Override
  public NumericArray array(String name) {
    int[] width = {holdsLists(name) ? 0 : 1};
    if (holdsLists(name)) {
      forEachBatch(
          name,
          batch -> {
            int[] starts = rowStarts(batch);
            width[0] = IntStream.of(starts).filter(start -> start > 0).findFirst().orElse(0);
            return width[0] == 0;
          });
    }
    return array(name, Math.max(1, width[0]));
  }

  /** Returns a column with this many values in each row. */
  public NumericArray array(String name, int width) {
    require(
        holdsNumbers(name),
        placeOf(name) + (has(name) ? ": it does not hold numbers" : ": it is missing"));
    return new Numbers(
        name, holdsLists(name) || width > 1 ? new long[] {rows(), width} : new long[] {rows()});
  }

  /** Returns text, or numbers with all their digits; a missing value is "". */
  public List<String> texts(String name) {
    List<String> texts = new ArrayList<>();
    boolean text = holdsText(name);
    Map<String, String> shared = new HashMap<>();
    forEachBatch(
        name,
        batch -> {
          String[] strings = text ? batch.getStrings() : new String[0];
          IntFunction<String> cell =
              text
                  ? i -> strings[i]
                  : column(name).type() == PhysicalType.INT64
                      ? i -> Long.toString(batch.getLongs()[i])
                      : spelled(numbers(batch));
          for (int i = 0; i < batch.getRecordCount(); i++) {
            texts.add(
                batch.getLeafValidity().isNull(i)
                    ? ""
                    : shared.computeIfAbsent(cell.apply(i), same -> same));
          }
          return true;
        });
    return texts;
  }

  private static IntFunction<String> spelled(double[] values) {
    return i -> Double.isNaN(values[i]) ? "" : CsvText.spell(values[i]);
  }

  @Override
  public Stream<byte[]> byteStrings(String name) {
    if (column(name).type() != PhysicalType.BYTE_ARRAY) {
      return ListedArrays.super.byteStrings(name);
    }
    List<byte[]> all = new ArrayList<>();
    forEachBatch(
        name,
        batch -> all.addAll(Arrays.asList(batch.getBinaries()).subList(0, batch.getValueCount())));
    return all.stream();
  }

  /** Goes on while the visitor returns true. */
  private void forEachBatch(String name, Predicate<ColumnReader> visitor) {
    try (ColumnReader reader =
        file.buildColumnReader(column(name).columnIndex()).batchSize(BATCH_ROWS).build()) {
      boolean wanted = true;
      while (wanted && reader.nextBatch()) {
        wanted = visitor.test(reader);
      }
    } catch (IOException e) {
      throw Failures.cannotRead(placeOf(name), e);
    }
  }

  /** Returns where each row's values start, and where the last one's end. */
  private static int[] rowStarts(ColumnReader batch) {
    int[] starts = IntStream.rangeClosed(0, batch.getRecordCount()).toArray();
    for (int layer = 0; layer < batch.getLayerCount(); layer++) {
      if (batch.getLayerKind(layer) == LayerKind.REPEATED) {
        int[] offsets = batch.getLayerOffsets(layer);
        Arrays.setAll(starts, row -> offsets[starts[row]]);
      }
    }
    return starts;
  }

  private static double[] numbers(ColumnReader batch) {
    double[] values = new double[batch.getValueCount()];
    LogicalType meaning = batch.getColumnSchema().logicalType();
    switch (batch.getColumnSchema().type()) {
      case FLOAT -> {
        float[] floats = batch.getFloats();
        for (int i = 0; i < values.length; i++) {
          values[i] = floats[i];
        }
      }
      case DOUBLE -> System.arraycopy(batch.getDoubles(), 0, values, 0, values.length);
      case INT32 -> {
        int[] ints = batch.getInts();
        long mask =
            meaning instanceof LogicalType.IntType whole && !whole.isSigned() ? 0xFFFFFFFFL : -1;
        Arrays.setAll(values, i -> (double) (ints[i] & mask));
      }
      case INT64 -> {
        long[] longs = batch.getLongs();
        Arrays.setAll(values, i -> (double) longs[i]);
      }
      case BOOLEAN -> {
        boolean[] flags = batch.getBooleans();
        Arrays.setAll(values, i -> flags[i] ? 1 : 0);
      }
      default -> {
        byte[][] bytes = batch.getBinaries();
        Arrays.setAll(
            values,
            i ->
                bytes[i] == null
                    ? Double.NaN
                    : meaning instanceof LogicalType.Float16Type
                        ? Float.float16ToFloat(
                            ByteBuffer.wrap(bytes[i]).order(ByteOrder.LITTLE_ENDIAN).getShort())
                        : new BigInteger(bytes[i]).doubleValue());
      }
    }
    if (meaning instanceof LogicalType.DecimalType decimal) {
      Arrays.setAll(values, i -> values[i] / Math.pow(10, decimal.scale()));
    }
    Validity validity = batch.getLeafValidity();
    if (validity.hasNulls()) {
      Arrays.setAll(values, i -> validity.isNull(i) ? Double.NaN : values[i]);
    }
    return values;
  }

  private final class Numbers implements NumericArray {
    private final String name;
    private final long[] shape;

    Numbers(String name, long[] shape) {
      this.name = name;
      this.shape = shape;
    }

    @Override
    public String place() {
      return placeOf(name);
    }

    @Override
    public long[] shape() {
      return shape;
    }

    @Override
    public boolean isWhole() {
      return column(name).type().name().matches("INT.*|BOOLEAN");
    }

    @Override
    public void stream(Sink sink) {
      long[] done = {0};
      forEachBatch(
          name,
          batch -> {
            double[] values = evenRows(numbers(batch), rowStarts(batch), done[0]);
            sink.accept(values, values.length);
            done[0] += batch.getRecordCount();
            return true;
          });
    }

    /** Returns the values with NaN for each list that is missing. */
    private double[] evenRows(double[] values, int[] starts, long firstRow) {
      int width = (int) size(1, shape.length);
      int rows = starts.length - 1;
      boolean whole = values.length == rows * width;
      double[] even = whole ? values : new double[rows * width];
      for (int i = 0; i < rows; i++) {
        int length = starts[i + 1] - starts[i];
        if (length == 0) {
          Arrays.fill(even, i * width, (i + 1) * width, Double.NaN);
        } else if (length != width) {
          throw new BadInputException(
              "%s, row %d: it has %d values, not %d"
                  .formatted(place(), firstRow + i, length, width));
        } else if (!whole) {
          System.arraycopy(values, starts[i], even, i * width, width);
        }
      }
      return even;
    }
  }
}
