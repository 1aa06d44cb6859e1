package dev.preflab.storage.writers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.rl.Dataset;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import dev.preflab.storage.arrays.ArrayContent;
import dev.preflab.storage.readers.Ending;
import dev.preflab.storage.readers.RawEpisode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes episodes that have rewards, in the format that the path's ending names. */
public final class DatasetWriter {
  private DatasetWriter() {}

  /** Throws now if {@link #write} would refuse this path later. */
  public static void check(Path path, boolean images) {
    require(
        !images || OutputFormat.of(path) != OutputFormat.CSV,
        path + ": a table cannot hold images; write .npz, .h5 or a Minari folder");
    if (OutputFormat.of(path) == OutputFormat.MINARI) {
      MinariFolder.requireFree(path);
    } else {
      OutputPaths.createParent(path);
    }
  }

  public static void write(Dataset data, Path path) {
    check(path, data.spaces().holdsImages());
    write(
        new EpisodeArrays(
            data.spaces(), data.recorded().stream().map(DatasetWriter::plain).toList()),
        path,
        "",
        new ArrayList<>());
  }

  private static RawEpisode plain(RecordedEpisode item) {
    float[] last = item.finalObservation();
    return new RawEpisode(
        item.id(),
        item.episode().observations(),
        item.episode().actions(),
        item.rewards(),
        last == null ? null : Rows.of(last.length, last),
        Ending.of(item.terminated()));
  }

  static void write(EpisodeArrays data, Path path, String trailer, List<String> notes) {
    switch (OutputFormat.of(path)) {
      case CSV -> CsvFiles.episodes(data, path);
      case NPZ -> FlatFiles.npz(data.flat(), null, path, trailer);
      case HDF5 -> {
        Map<String, ArrayContent> arrays = data.flat();
        arrays.putAll(data.forD3rlpy());
        FlatFiles.hdf5(arrays, null, path, trailer);
      }
      case MINARI -> new MinariFolder(path, trailer).write(data, notes);
    }
  }
}
