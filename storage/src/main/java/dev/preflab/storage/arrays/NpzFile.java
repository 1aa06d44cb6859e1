package dev.preflab.storage.arrays;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.storage.Failures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.zip.ZipFile;

/** A NumPy archive. An entry is opened only when it is asked for, and a pickle never is. */
public final class NpzFile implements ListedArrays {
  private static final String SUFFIX = ".npy";

  private final Path path;
  private final ZipFile zip;
  private final List<String> names;

  /** Opens the file for the length of the job. */
  public static <T> T read(Path path, Function<NpzFile, T> job) {
    try (var zip = new ZipFile(path.toFile())) {
      return job.apply(new NpzFile(path, zip));
    } catch (IOException e) {
      throw Failures.cannotRead(path, e);
    }
  }

  private NpzFile(Path path, ZipFile zip) {
    this.path = path;
    this.zip = zip;
    names =
        zip.stream()
            .map(entry -> entry.getName())
            .filter(name -> name.endsWith(SUFFIX))
            .map(name -> name.substring(0, name.length() - SUFFIX.length()))
            .sorted()
            .toList();
  }

  @Override
  public Path path() {
    return path;
  }

  @Override
  public List<String> names() {
    return names;
  }

  @Override
  public NumericArray array(String name) {
    require(names.contains(name), path + ": it has no array '" + name + "'");
    return NpyEntry.open(placeOf(name), zip, zip.getEntry(name + SUFFIX));
  }

  @Override
  public boolean holdsNumbers(String name) {
    return names.contains(name)
        && NpyEntry.holdsNumbers(placeOf(name), zip, zip.getEntry(name + SUFFIX));
  }
}
