package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.core.BadInputException;
import dev.preflab.storage.arrays.ArrayFile;
import dev.preflab.storage.arrays.Hdf5File;
import dev.preflab.storage.arrays.NpzFile;
import dev.preflab.storage.csv.CsvText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells the kind of a file or folder from its content, and reads it. */
public final class Readers {
  private static final int LEAST_STEPS = 5;

  private Readers() {}

  /**
   * Returns one recording for each path, or for each file of a folder of tables.
   *
   * @param named says whether the user chose a feature by its name; images beside vectors are read
   *     only then
   */
  public static List<Recording> read(List<Path> paths, Predicate<String> named) {
    return NonInputs.setAside(
        Ending.withTimeLimit(
            paths.stream().flatMap(path -> read(path, paths.size() > 1, named).stream()).toList()));
  }

  /**
   * Returns the recording with the observation after each episode's last step, if its file has
   * them.
   */
  public static Recording withFinalObservations(Recording recording) {
    Predicate<String> sameImages =
        name ->
            !recording.imageShape().isEmpty() && recording.observations().names().contains(name);
    if (recording.details() instanceof Recording.Layout layout) {
      return withArrays(
          recording.path(),
          file -> FlatReader.withFinalObservations(file, recording, layout, sameImages));
    }
    return recording.kind() == DataKind.ROBOMIMIC
        ? Hdf5File.read(
            recording.path(),
            file -> RobomimicReader.withFinalObservations(file, recording, sameImages))
        : recording;
  }

  /** Opens an npz or HDF5 file for the length of a job. */
  public static <T> T withArrays(Path path, Function<ArrayFile, T> job) {
    return Container.of(path) == Container.HDF5
        ? Hdf5File.read(path, job::apply)
        : NpzFile.read(path, job::apply);
  }

  private static List<Recording> read(Path path, boolean oneOfSeveral, Predicate<String> named) {
    require(Files.exists(path), path + ": no such file or folder");
    if (Files.isDirectory(path)) {
      return readFolder(path, named);
    }
    if (VideoFolder.isVideo(path)) {
      return List.of(VideoFolder.read(path, List.of(path)));
    }
    if (path.endsWith(LeRobotInfo.FILE) || path.endsWith(MinariMetadata.FILE_NAME)) {
      return readFolder(requireNonNull(path.toAbsolutePath().getParent()), named);
    }
    return List.of(
        switch (Container.of(path)) {
          case TEXT -> TableReader.readText(path, oneOfSeveral);
          case ZIP, HDF5 -> withArrays(path, file -> readArrays(file, named));
          case PARQUET -> TableReader.readParquet(path, oneOfSeveral);
          case ARROW -> ImitationReader.readShard(path, 0, named);
        });
  }

  private static List<Recording> readFolder(Path folder, Predicate<String> named) {
    if (Files.exists(folder.resolve(LeRobotInfo.FILE))) {
      return List.of(LeRobotReader.read(folder));
    }
    Path parent = folder.toAbsolutePath().normalize().getParent();
    if (parent != null
        && (folder.endsWith("meta") || folder.endsWith("data"))
        && Files.exists(parent.resolve(LeRobotInfo.FILE))) {
      return readFolder(parent, named);
    }
    for (Path data : List.of(folder.resolve("data"), folder)) {
      if (Files.isDirectory(data.resolve("0")) && !new MinariMetadata(data.resolve("0")).isHdf5()) {
        return List.of(MinariReader.readTables(data, named));
      }
      if (Files.exists(data.resolve(MinariMetadata.DATA_FILE_NAME))) {
        return read(data.resolve(MinariMetadata.DATA_FILE_NAME), false, named);
      }
    }
    if (Files.exists(folder.resolve(ImitationReader.STATE_FILE))
        && Files.exists(folder.resolve("dataset_info.json"))) {
      return List.of(ImitationReader.readFolder(folder, named));
    }
    // Of several forms of the same tables, the plainest is read.
    List<Path> files =
        Folders.list(folder).stream()
            .filter(Files::isRegularFile)
            .filter(
                file ->
                    !Files.exists(Path.of(file.toString().replaceFirst("\\.gz$", "")))
                        || !file.toString().endsWith(".gz"))
            .toList();
    List<Path> tables =
        Stream.of("[ct]sv(\\.gz)?", "parquet")
            .map(
                ending ->
                    files.stream()
                        .filter(
                            file ->
                                file.getFileName().toString().matches("(?i)[^.~].*\\." + ending))
                        .toList())
            .filter(found -> !found.isEmpty())
            .findFirst()
            .orElse(List.of());
    List<Path> videos = files.stream().filter(VideoFolder::isVideo).toList();
    // Tables with no more than a few rows for each video are notes on them, such as labels.
    if (!videos.isEmpty()
        && tables.stream().mapToLong(Readers::stepsIn).sum() < (long) LEAST_STEPS * videos.size()) {
      return List.of(VideoFolder.read(folder, videos));
    }
    require(
        !tables.isEmpty(),
        folder
            + ": the folder holds no dataset of Minari, LeRobot or imitation, and no CSV, Parquet or video files");
    return InOrder.map(tables, file -> read(file, true, named).getFirst());
  }

  private static long stepsIn(Path table) {
    try {
      return read(table, true, _ -> false).getFirst().episodes().stream()
          .mapToLong(RawEpisode::length)
          .sum();
    } catch (BadInputException _) {
      return 0;
    }
  }

  private static Recording readArrays(ArrayFile file, Predicate<String> named) {
    if (file.has("obs_1")) {
      return PairReader.read(file);
    }
    if (file.has("obs") && file.has("indices")) {
      return ImitationReader.readArchive(file, named);
    }
    if (file.has(D3rlpyReader.COUNT) && file.has("actions_0")) {
      return D3rlpyReader.read(file, named);
    }
    if (file.find(FlatReader.OBSERVATIONS).isPresent()) {
      return FlatReader.read(file, named);
    }
    if (file instanceof Hdf5File groups
        && !EpisodeGroups.ids(file.children(""), MinariReader.PREFIX).isEmpty()) {
      return MinariReader.read(groups, named);
    }
    if (file instanceof Hdf5File groups
        && !EpisodeGroups.ids(file.children(RobomimicReader.PARENT), RobomimicReader.PREFIX)
            .isEmpty()) {
      return RobomimicReader.read(groups, named);
    }
    List<String> names = file.children("");
    throw new BadInputException(
        file.path()
            + ": expected 'observations', 'obs', 'observations_0',  'obs_1', 'episode_0' or 'data/demo_0', but it holds "
            + (names.isEmpty()
                ? "no arrays"
                : names.stream().limit(8).map(CsvText::quote).collect(Collectors.joining(", "))));
  }
}
