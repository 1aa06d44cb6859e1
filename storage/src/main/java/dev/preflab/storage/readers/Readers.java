package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.storage.arrays.ArrayFile;
import dev.preflab.storage.arrays.NpzFile;
import dev.preflab.storage.csv.CsvText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Tells the kind of a file or folder from its content, and reads it. */
public final class Readers {
  private Readers() {}

  /** Returns one recording for each path, or for each file of a folder of tables. */
  public static List<Recording> read(List<Path> paths) {
    return paths.stream().flatMap(path -> read(path, paths.size() > 1).stream()).toList();
  }

  /** Says whether a column with this name is left out anyway, as a reward or a time stamp is. */
  public static boolean isNeverAnInput(String name) {
    return CsvRoles.isNeverAnInput(CsvText.key(name));
  }

  private static List<Recording> read(Path path, boolean oneOfSeveral) {
    require(Files.exists(path), path + ": no such file or folder");
    if (Files.isDirectory(path)) {
      return readFolder(path);
    }
    return List.of(
        switch (Container.of(path)) {
          case TEXT -> EpisodeCsvReader.read(path, oneOfSeveral);
          case ZIP, HDF5 -> readArrays(path);
          case PARQUET ->
              throw new BadInputException(
                  path + ": a lone Parquet file is not read; name the LeRobot dataset's folder");
        });
  }

  private static List<Recording> readFolder(Path folder) {
    List<Path> tables =
        Folders.list(folder).stream()
            .filter(file -> file.getFileName().toString().matches("(?i)[^.~].*\\.(csv|tsv)"))
            .toList();
    require(
        !tables.isEmpty(),
        folder + ": the folder holds no Minari or LeRobot dataset, and no CSV files");
    return tables.stream().flatMap(file -> read(file, true).stream()).toList();
  }

  private static Recording readArrays(Path path) {
    try (ArrayFile file = new NpzFile(path)) {
      return PairReader.read(file);
    }
  }
}
