package dev.preflab.storage.arrays;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.storage.Failures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.zip.ZipFile;

/** A NumPy archive. An entry is opened only when it is asked for, and a pickle never is. */
public final class NpzFile implements ArrayFile {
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
  public List<String> children(String group) {
    String prefix = group.isEmpty() ? "" : group + "/";
    return names.stream()
        .filter(name -> name.startsWith(prefix))
        .map(name -> name.substring(prefix.length()).replaceFirst("/.*", ""))
        .distinct()
        .toList();
  }

  @Override
  public boolean has(String name) {
    return !arraysUnder(name).isEmpty();
  }

  @Override
  public List<String> arraysUnder(String name) {
    return names.stream()
        .filter(other -> other.equals(name) || other.startsWith(name + "/"))
        .toList();
  }

  @Override
  public NumericArray array(String name) {
    return entry(name);
  }

  private NpyEntry entry(String name) {
    require(names.contains(name), path + ": it has no array '" + name + "'");
    return NpyEntry.open(path + ", array '" + name + "'", zip, zip.getEntry(name + SUFFIX));
  }

  /** An archive's text and pickles are refused by name when they are opened. */
  @Override
  public boolean holdsNumbers(String name) {
    return names.contains(name);
  }

  /** Reads a short array of positions, which floats could not hold exactly. */
  public double[] exactValues(String name) {
    return entry(name).exactValues();
  }
}
