package dev.preflab.storage.writers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** The kinds of dataset that preflab writes. */
public enum OutputFormat {
  CSV,
  NPZ,
  HDF5,
  MINARI;

  /** Tells the kind from the name's ending. A name without one is a Minari dataset's folder. */
  public static OutputFormat of(Path path) {
    String name =
        String.valueOf(path.toAbsolutePath().normalize().getFileName()).toLowerCase(Locale.ROOT);
    String ending =
        name.matches(".+\\.[a-z][a-z0-9]{1,6}") && !Files.isDirectory(path)
            ? name.substring(name.lastIndexOf('.') + 1)
            : "";
    return switch (ending) {
      case "csv", "tsv" -> CSV;
      case "npz" -> NPZ;
      case "h5", "hdf5" -> HDF5;
      case "" -> {
        require(
            !Files.isRegularFile(path),
            path + ": it is a file, but a Minari dataset needs a folder");
        yield MINARI;
      }
      default ->
          throw new BadInputException(
              path
                  + ": the name must end in .csv, .tsv, .npz, .h5 or .hdf5, or have no ending for a Minari folder");
    };
  }
}
