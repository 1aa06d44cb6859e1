package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.rl.ImageLayout;
import dev.preflab.rl.Part;
import dev.preflab.storage.arrays.ArrayFile;
import dev.preflab.storage.arrays.ArrowFile;
import dev.preflab.storage.arrays.Hdf5File;
import dev.preflab.storage.arrays.ParquetFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** Reads a Minari dataset in any of its three storages. */
public final class MinariReader {
  public static final String PREFIX = "episode_";
  private static final Map<String, Role> FLAGS =
      Map.of("terminations", Role.TERMINATED, "truncations", Role.TRUNCATED);

  private MinariReader() {}

  static Recording read(Hdf5File file, Predicate<String> named) {
    var metadata = new MinariMetadata(file.path());
    return metadata.describe(
        EpisodeGroups.read(
            DataKind.MINARI,
            file.path(),
            EpisodeGroups.ids(file.children(""), PREFIX),
            id -> content(id, file.group(PREFIX + id), metadata, named, 0)));
  }

  /**
   * Reads Arrow or Parquet, in which each episode is a table with a last row for its final
   * observation.
   */
  static Recording readTables(Path data, Predicate<String> named) {
    Path path = data.resolve(MinariMetadata.FILE_NAME);
    var metadata = new MinariMetadata(path);
    List<String> ids =
        EpisodeGroups.ids(
                Folders.list(data).stream().map(folder -> folder.getFileName().toString()).toList(),
                "")
            .stream()
            .filter(
                id ->
                    Double.parseDouble(id)
                        < metadata.tree().path("total_episodes").asLong(Long.MAX_VALUE))
            .toList();
    return metadata.describe(
        EpisodeGroups.read(
            DataKind.MINARI,
            path,
            ids,
            id -> {
              Path table = tableOf(data, id);
              Function<ArrayFile, EpisodeGroups.Content> reader =
                  file -> content(id, file, metadata, named, 1);
              return Container.of(table) == Container.PARQUET
                  ? ParquetFile.read(table, reader::apply)
                  : ArrowFile.read(table, reader::apply);
            }));
  }

  /** Returns the Arrow or Parquet file of an episode. */
  public static Path tableOf(Path data, String id) {
    List<Path> tables =
        Folders.list(data.resolve(id)).stream()
            .filter(file -> file.getFileName().toString().matches("[^._].*\\.(arrow|parquet)"))
            .toList();
    require(
        tables.size() == 1,
        data.resolve(id) + ": expected one Arrow or Parquet file, not " + tables.size());
    return tables.getFirst();
  }

  private static EpisodeGroups.Content content(
      String id, ArrayFile file, MinariMetadata metadata, Predicate<String> named, int padding) {
    return EpisodeGroups.Content.complete(
        id,
        file,
        Observations.read(file, "observations", 1, named, metadata::shape),
        new Features(Part.ACTION)
            .addAll(
                file,
                "actions",
                1,
                name ->
                    ImageLayout.isImage(metadata.shape(name))
                        || Features.holdsImages(file, name, 1)),
        "rewards",
        FLAGS,
        padding);
  }
}
