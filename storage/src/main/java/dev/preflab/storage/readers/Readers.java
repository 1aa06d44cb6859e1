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

/** Tells the kind of a file or folder from its content, and reads it. */
public final class Readers {
  private Readers() {}

  /**
   * Returns one recording for each path, or for each file of a folder of tables.
   *
   * @param named says whether the user chose a feature by its name; images beside vectors are read
   *     only then
   */
  public static List<Recording> read(List<Path> paths, Predicate<String> named) {
    return paths.stream().flatMap(path -> read(path, paths.size() > 1, named).stream()).toList();
  }

  /** Says whether a column with this name is left out anyway, as a reward or a time stamp is. */
  public static boolean isNeverAnInput(String name) {
    return CsvRoles.isNeverAnInput(name);
  }

  /**
   * Returns the recording with the observation after each episode's last step, if its file has
   * them.
   */
  public static Recording withFinalObservations(Recording recording) {
    return recording.kind() == DataKind.FLAT
        ? withArrays(recording.path(), file -> FlatReader.withFinalObservations(file, recording))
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
    if (path.endsWith(LeRobotInfo.FILE) || path.endsWith(MinariMetadata.FILE_NAME)) {
      return readFolder(requireNonNull(path.toAbsolutePath().getParent()), named);
    }
    return List.of(
        switch (Container.of(path)) {
          case TEXT -> EpisodeCsvReader.read(path, oneOfSeveral);
          case ZIP, HDF5 -> withArrays(path, file -> readArrays(file, named));
          case PARQUET ->
              throw new BadInputException(
                  path + ": a lone Parquet file is not read; name the LeRobot dataset's folder");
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
      if (Files.exists(data.resolve(MinariMetadata.DATA_FILE_NAME))) {
        return read(data.resolve(MinariMetadata.DATA_FILE_NAME), false, named);
      }
    }
    require(
        !Files.isDirectory(folder.resolve("data/0"))
            || !Files.exists(folder.resolve("data").resolve(MinariMetadata.FILE_NAME)),
        folder + ": this Minari dataset is stored in Arrow; save it with data_format='hdf5'");
    List<Path> tables =
        Folders.list(folder).stream()
            .filter(Files::isRegularFile)
            .filter(file -> file.getFileName().toString().matches("(?i)[^.~].*\\.(csv|tsv)"))
            .toList();
    require(
        !tables.isEmpty(),
        folder + ": the folder holds no Minari or LeRobot dataset, and no CSV files");
    return InOrder.map(tables, file -> read(file, true, named).getFirst());
  }

  private static Recording readArrays(ArrayFile file, Predicate<String> named) {
    if (file.has("obs_1")) {
      return PairReader.read(file);
    }
    if (file instanceof NpzFile archive && file.has("obs") && file.has("indices")) {
      return ImitationReader.read(archive, named);
    }
    if (file.has("observations")) {
      return FlatReader.read(file, named);
    }
    if (file instanceof Hdf5File groups
        && !EpisodeGroups.names(file, "", MinariReader.PREFIX).isEmpty()) {
      return MinariReader.read(groups, named);
    }
    if (file instanceof Hdf5File groups
        && !EpisodeGroups.names(file, RobomimicReader.PARENT, RobomimicReader.PREFIX).isEmpty()) {
      return RobomimicReader.read(groups, named);
    }
    List<String> names = file.children("");
    throw new BadInputException(
        file.path()
            + ": expected 'observations', 'obs' with 'indices', 'obs_1', 'episode_0' or 'data/demo_0', but it holds "
            + (names.isEmpty()
                ? "no arrays"
                : names.stream().limit(8).map(CsvText::quote).collect(Collectors.joining(", "))));
  }
}
