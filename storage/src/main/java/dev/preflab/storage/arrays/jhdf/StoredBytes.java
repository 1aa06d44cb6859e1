package dev.preflab.storage.arrays.jhdf;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Threads;
import dev.preflab.storage.csv.CsvText;
import io.jhdf.Constants;
import io.jhdf.ObjectHeader;
import io.jhdf.api.Dataset;
import io.jhdf.api.dataset.ChunkedDataset;
import io.jhdf.api.dataset.ContiguousDataset;
import io.jhdf.dataset.DatasetBase;
import io.jhdf.dataset.chunked.Chunk;
import io.jhdf.dataset.chunked.ChunkedDatasetV3;
import io.jhdf.dataset.chunked.ChunkedDatasetV4;
import io.jhdf.filter.BitShuffleFilter;
import io.jhdf.filter.ByteShuffleFilter;
import io.jhdf.filter.DeflatePipelineFilter;
import io.jhdf.filter.Filter;
import io.jhdf.filter.Lz4Filter;
import io.jhdf.filter.LzfFilter;
import io.jhdf.object.message.FillValueMessage;
import io.jhdf.object.message.FilterPipelineMessage;
import io.jhdf.storage.HdfBackingStorage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Streams a dataset's bytes in row-major order. jHDF's own reading stops at 2 GB, ignores the mask
 * by which a chunk skips a filter, leaves the checksum on a chunk, and gives zeros for the fill
 * value.
 */
public final class StoredBytes {
  private static final int SLAB_BYTES = 1 << 18;
  private static final int FLETCHER32 = 3;
  private static final Map<Integer, Filter> FILTERS =
      Stream.of(
              new DeflatePipelineFilter(),
              new ByteShuffleFilter(),
              new LzfFilter(),
              new Lz4Filter(),
              new BitShuffleFilter())
          .collect(Collectors.toMap(Filter::getId, filter -> filter));

  private final String place;
  private final HdfBackingStorage file;
  private final DatasetBase dataset;
  private final ObjectHeader header;
  private final long[] shape;
  private final int elementBytes;

  /** The chunks that share their rows, by the first of those. */
  private final Map<Long, List<Chunk>> bands;

  public StoredBytes(String place, HdfBackingStorage file, Dataset dataset) {
    this.place = place;
    this.file = file;
    this.dataset = (DatasetBase) dataset;
    header = this.dataset.getHeader();
    shape = dataset.getDimensionsAsLong();
    elementBytes = dataset.getDataType().getSize();
    bands =
        dataset instanceof ChunkedDataset chunked
            ? chunks(chunked.getChunkDimensions()).stream()
                .filter(chunk -> chunk.getAddress() != Constants.UNDEFINED_ADDRESS)
                .collect(Collectors.groupingBy(chunk -> chunk.getChunkOffset()[0]))
            : Map.of();
  }

  public boolean wasWritten() {
    return dataset instanceof ChunkedDataset ? !bands.isEmpty() : !dataset.isEmpty();
  }

  /** Passes on stretches of whole elements, which the sink must not keep. */
  public void stream(Consumer<ByteBuffer> sink) {
    long total = dataset.getSizeInBytes();
    if (total == 0) {
      return;
    }
    if (dataset instanceof ChunkedDataset chunked) {
      streamBands(chunked.getChunkDimensions(), sink);
    } else if (dataset instanceof ContiguousDataset contiguous) {
      for (long done = 0; done < total; done += SLAB_BYTES) {
        int length = (int) Math.min(SLAB_BYTES, total - done);
        sink.accept(
            dataset.isEmpty()
                ? ByteBuffer.wrap(filled(length))
                : file.readBufferFromAddress(contiguous.getDataAddress() + done, length));
      }
    } else {
      sink.accept(dataset.getDataBuffer().slice());
    }
  }

  /** Returns elements that were never written. */
  private byte[] filled(int length) {
    byte[] bytes = new byte[length];
    for (FillValueMessage fill : header.getMessagesOfType(FillValueMessage.class)) {
      ByteBuffer value = fill.isFillValueDefined() ? fill.getFillValue() : null;
      for (int at = 0;
          value != null && value.limit() == elementBytes && at < length;
          at += elementBytes) {
        value.get(0, bytes, at, elementBytes);
      }
    }
    return bytes;
  }

  /** Decodes as many bands at a time as there are threads. */
  private void streamBands(int[] sides, Consumer<ByteBuffer> sink) {
    LongStream.iterate(0, first -> first < shape[0], first -> first + sides[0])
        .boxed()
        .gather(Gatherers.windowFixed(Threads.available()))
        .forEach(
            firsts ->
                firsts.parallelStream().map(first -> band(first, sides)).toList().forEach(sink));
  }

  private ByteBuffer band(long first, int[] sides) {
    long rowBytes = dataset.getSizeInBytes() / shape[0];
    byte[] band = filled(Math.toIntExact(Math.min(sides[0], shape[0] - first) * rowBytes));
    for (Chunk chunk : bands.getOrDefault(first, List.of())) {
      spread(decode(chunk), sides, chunk.getChunkOffset(), band, 0, 0, 0);
    }
    return ByteBuffer.wrap(band);
  }

  /** Copies a chunk from this axis on; source and target are flattened over the axes before it. */
  private void spread(
      byte[] chunk, int[] sides, long[] corner, byte[] band, int axis, int source, int target) {
    int count = Math.clamp(shape[axis] - corner[axis], 0, sides[axis]);
    int from = source * sides[axis];
    int to = axis == 0 ? 0 : (int) (target * shape[axis] + corner[axis]);
    if (axis < shape.length - 1) {
      for (int i = 0; i < count; i++) {
        spread(chunk, sides, corner, band, axis + 1, from + i, to + i);
      }
    } else if (count > 0) {
      System.arraycopy(chunk, from * elementBytes, band, to * elementBytes, count * elementBytes);
    }
  }

  /** jHDF lists chunks only to its subclasses. */
  private Collection<Chunk> chunks(int[] sides) {
    if (dataset instanceof ChunkedDatasetV3) {
      return new ChunkedDatasetV3(file, dataset.getAddress(), "", dataset.getParent(), header) {
        final Collection<Chunk> all = getChunkLookup().values();
      }.all;
    }
    // In this layout jHDF misplaces the chunks of an array that has room to grow sideways.
    long[] most = dataset.getMaxSize();
    require(
        LongStream.of(most).filter(side -> side < 0).count() > 1
            || IntStream.range(1, shape.length)
                .allMatch(
                    axis ->
                        Math.ceilDiv(most[axis], sides[axis])
                            == Math.ceilDiv(shape[axis], sides[axis])),
        place
            + ": an array that can grow sideways is read only in HDF5's first layout; save it without libver or maxshape");
    return new ChunkedDatasetV4(file, dataset.getAddress(), "", dataset.getParent(), header) {
      final Collection<Chunk> all = getChunkLookup().values();
    }.all;
  }

  private byte[] decode(Chunk chunk) {
    byte[] bytes = new byte[chunk.getSize()];
    file.readBufferFromAddress(chunk.getAddress(), bytes.length).get(bytes);
    for (FilterPipelineMessage pipeline : header.getMessagesOfType(FilterPipelineMessage.class)) {
      for (int i = pipeline.getFilters().size() - 1; i >= 0; i--) {
        if (!chunk.getFilterMask().get(i)) {
          bytes = undo(pipeline.getFilters().get(i), bytes);
        }
      }
    }
    return bytes;
  }

  private byte[] undo(FilterPipelineMessage.FilterInfo step, byte[] bytes) {
    if (step.getId() == FLETCHER32) {
      return withoutChecksum(bytes);
    }
    Filter filter = FILTERS.get(step.getId());
    if (filter == null) {
      String name =
          switch (step.getId()) {
            case 4 -> "szip";
            case 5 -> "nbit";
            case 6 -> "scaleoffset";
            default -> CsvText.quote(String.valueOf(step.getName()));
          };
      throw new BadInputException(
          "%s: preflab lacks the HDF5 filter %s (number %d); save it with gzip or lzf"
              .formatted(place, name, step.getId()));
    }
    return filter.decode(bytes, step.getData());
  }

  /** Fletcher's two sums are of big-endian words, modulo 65,535. */
  private byte[] withoutChecksum(byte[] chunk) {
    int length = chunk.length - Integer.BYTES;
    long words = 0;
    long sums = 0;
    for (int i = 0; i < length; i += 2) {
      words =
          (words + ((chunk[i] & 0xFF) << 8) + (i + 1 < length ? chunk[i + 1] & 0xFF : 0)) % 0xFFFF;
      sums += words;
    }
    ByteBuffer stored = ByteBuffer.wrap(chunk).order(ByteOrder.LITTLE_ENDIAN);
    require(
        stored.getChar(length) % 0xFFFF == words
            && stored.getChar(length + 2) % 0xFFFF == sums % 0xFFFF,
        place + ": damaged: its checksum is wrong");
    return Arrays.copyOf(chunk, length);
  }
}
