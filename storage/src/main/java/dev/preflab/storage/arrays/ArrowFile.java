package dev.preflab.storage.arrays;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.storage.Failures;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.FloatingPointVector;
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.complex.BaseListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;

/** An Arrow file or stream. A column is an array, and a struct is a group. */
public final class ArrowFile implements ListedArrays {
  private static final String FILE_MAGIC = "ARROW1";

  private final Path path;
  private final BufferAllocator memory;

  private final List<VectorSchemaRoot> batches = new ArrayList<>();

  /** For each column that is not a struct, its part of each batch. */
  private final Map<String, List<FieldVector>> leaves = new LinkedHashMap<>();

  private ArrowFile(Path path, BufferAllocator memory) {
    this.path = path;
    this.memory = memory;
  }

  /** Holds the file in memory for the length of the job, and turns failures into one line. */
  public static <T> T read(Path path, Function<ArrowFile, T> job) {
    try (var memory = new RootAllocator();
        var channel = FileChannel.open(path)) {
      var file = new ArrowFile(path, memory);
      ByteBuffer head = ByteBuffer.allocate(FILE_MAGIC.length());
      channel.read(head, 0);
      try (ArrowReader reader =
          head.flip().equals(StandardCharsets.US_ASCII.encode(FILE_MAGIC))
              ? new ArrowFileReader(channel, memory)
              : new ArrowStreamReader(channel, memory)) {
        while (reader.loadNextBatch()) {
          file.keep(reader.getVectorSchemaRoot());
        }
        return job.apply(file);
      } finally {
        file.batches.forEach(VectorSchemaRoot::close);
      }
    } catch (IOException | RuntimeException e) {
      throw Failures.cannotRead(path, e);
    }
  }

  /** Keeps a batch of rows, whose place the reader would give to the next. */
  private void keep(VectorSchemaRoot batch) {
    batches.add(VectorSchemaRoot.create(batch.getSchema(), memory));
    share(batch, batches.getLast());
    batches.getLast().getFieldVectors().forEach(column -> addLeaves(column.getName(), column));
  }

  private static void share(VectorSchemaRoot from, VectorSchemaRoot to) {
    try (ArrowRecordBatch buffers = new VectorUnloader(from).getRecordBatch()) {
      new VectorLoader(to).load(buffers);
    }
  }

  private void addLeaves(String name, FieldVector column) {
    if (column instanceof StructVector struct) {
      struct
          .getChildrenFromFields()
          .forEach(child -> addLeaves(name + "/" + child.getName(), child));
    } else {
      leaves.computeIfAbsent(name, _ -> new ArrayList<>()).add(column);
    }
  }

  @Override
  public Path path() {
    return path;
  }

  @Override
  public Collection<String> names() {
    return leaves.keySet();
  }

  private List<FieldVector> parts(String name) {
    require(leaves.containsKey(name), path + ": it has no array '" + name + "'");
    return requireNonNull(leaves.get(name));
  }

  private static FieldVector innermost(FieldVector column) {
    return column instanceof BaseListVector
        ? innermost(column.getChildrenFromFields().getFirst())
        : column;
  }

  @Override
  public boolean holdsNumbers(String name) {
    return leaves.containsKey(name)
        && switch (innermost(parts(name).getFirst())) {
          case FloatingPointVector _, BaseIntVector _, BitVector _ -> true;
          default -> false;
        };
  }

  @Override
  public NumericArray array(String name) {
    List<FieldVector> parts = parts(name);
    require(holdsNumbers(name), placeOf(name) + ": it does not hold numbers");
    LongStream.Builder shape =
        LongStream.builder().add(parts.stream().mapToLong(FieldVector::getValueCount).sum());
    while (parts.getFirst() instanceof BaseListVector) {
      IntSummaryStatistics lengths =
          parts.stream().flatMapToInt(ArrowFile::lengths).summaryStatistics();
      require(lengths.getMin() == lengths.getMax(), placeOf(name) + ": its rows differ in length");
      shape.add(lengths.getMin());
      parts = items(parts);
    }
    return new Numbers(placeOf(name), shape.build().toArray(), parts);
  }

  /** Returns a view in which each column of lists is their items, one list after another. */
  public ArrayFile joined() {
    var view = new ArrowFile(path, memory);
    leaves.forEach(
        (name, parts) ->
            view.leaves.put(
                name, parts.getFirst() instanceof BaseListVector ? items(parts) : parts));
    return view;
  }

  private static List<FieldVector> items(List<FieldVector> lists) {
    return lists.stream().map(part -> part.getChildrenFromFields().getFirst()).toList();
  }

  /** Returns the length of each list in a column of lists. */
  public int[] lengths(String name) {
    require(
        parts(name).getFirst() instanceof BaseListVector,
        placeOf(name) + ": it does not hold lists");
    return parts(name).stream().flatMapToInt(ArrowFile::lengths).toArray();
  }

  private static IntStream lengths(FieldVector column) {
    var lists = (BaseListVector) column;
    return IntStream.range(0, column.getValueCount())
        .map(i -> lists.getElementEndIndex(i) - lists.getElementStartIndex(i));
  }

  @Override
  public Stream<byte[]> byteStrings(String name) {
    return parts(name).getFirst() instanceof VarBinaryVector
        ? parts(name).stream()
            .flatMap(
                part ->
                    IntStream.range(0, part.getValueCount())
                        .mapToObj(((VarBinaryVector) part)::get))
        : ListedArrays.super.byteStrings(name);
  }

  /** Writes a copy in which one column has these values, and then zeros. */
  public void copy(Path target, String name, float[] values) throws IOException {
    try (var replacement = new Float8Vector(name, memory);
        var written =
            VectorSchemaRoot.create(
                replacing(batches.getFirst(), replacement).getSchema(), memory);
        var channel =
            FileChannel.open(target, StandardOpenOption.WRITE, StandardOpenOption.CREATE);
        var writer = new ArrowFileWriter(written, null, channel)) {
      int done = 0;
      for (VectorSchemaRoot batch : batches) {
        for (int row = 0; row < batch.getRowCount(); row++, done++) {
          replacement.setSafe(row, done < values.length ? values[done] : 0);
        }
        replacement.setValueCount(batch.getRowCount());
        share(replacing(batch, replacement), written);
        writer.writeBatch();
      }
    }
  }

  private static VectorSchemaRoot replacing(VectorSchemaRoot batch, FieldVector replacement) {
    return new VectorSchemaRoot(
        batch.getFieldVectors().stream()
            .map(column -> column.getName().equals(replacement.getName()) ? replacement : column)
            .toList());
  }

  private record Numbers(String place, long[] shape, List<FieldVector> parts)
      implements NumericArray {
    private static final int STRETCH = 1 << 12;

    @Override
    public boolean isWhole() {
      return !(parts.getFirst() instanceof FloatingPointVector);
    }

    @Override
    public void stream(Sink sink) {
      double[] values = new double[STRETCH];
      for (FieldVector part : parts) {
        for (int done = 0; done < part.getValueCount(); done += STRETCH) {
          int count = Math.min(STRETCH, part.getValueCount() - done);
          for (int i = 0; i < count; i++) {
            values[i] = part.isNull(done + i) ? Double.NaN : valueOf(part, done + i);
          }
          sink.accept(values, count);
        }
      }
    }

    private static double valueOf(FieldVector part, int index) {
      return switch (part) {
        case FloatingPointVector floats -> floats.getValueAsDouble(index);
        case BaseIntVector whole -> (double) whole.getValueAsLong(index);
        default -> ((BitVector) part).get(index);
      };
    }
  }
}
