package dev.preflab.storage.writers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.rl.Dataset;
import java.nio.file.Path;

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
    write(data, path, "");
  }

  static void write(Dataset data, Path path, String trailer) {
    switch (OutputFormat.of(path)) {
      case CSV -> CsvFiles.episodes(data, path);
      case NPZ -> FlatFiles.npz(EpisodeArrays.flat(data), null, path, trailer);
      case HDF5 -> FlatFiles.hdf5(EpisodeArrays.flat(data), null, path, trailer);
      case MINARI -> new MinariFolder(path, trailer).write(data);
    }
  }
}
