package dev.preflab.storage.writers;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.storage.AtomicFiles;
import dev.preflab.storage.Failures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Checks where a result is to go, before any work is done or anything is replaced. */
public final class OutputPaths {
  private OutputPaths() {}

  /** Throws if writing here would change one of the inputs, or add a file to its folder. */
  public static void requireApart(Path output, List<Path> inputs) {
    for (Path input : inputs) {
      require(
          !real(output).startsWith(real(input)) && !real(input).startsWith(real(output)),
          "%s: writing there would change the input %s; choose another --out"
              .formatted(output, input));
    }
  }

  /** Follows the links in as much of the path as exists. */
  private static Path real(Path path) {
    Path absolute = path.toAbsolutePath();
    Path parent = absolute.getParent();
    try {
      return Files.exists(absolute) || parent == null
          ? absolute.toRealPath()
          : real(parent).resolve(absolute.getFileName()).normalize();
    } catch (IOException e) {
      throw Failures.cannotRead(path, e);
    }
  }

  /** Creates the folder that a file is to go in. */
  public static void createParent(Path file) {
    require(
        !Files.exists(file) || Files.isRegularFile(file),
        file + ": it exists, and is not a regular file");
    Path parent = requireNonNull(file.toAbsolutePath().getParent());
    try {
      if (!Files.isDirectory(parent)) {
        Files.createDirectories(parent);
      }
    } catch (IOException e) {
      throw AtomicFiles.cannotWrite(file, e);
    }
  }

  /** Writes a file whole or not at all, in a folder that may not exist yet. */
  static void write(Path file, AtomicFiles.Content content) {
    createParent(file);
    AtomicFiles.write(
        file,
        temporary -> {
          try {
            content.writeTo(temporary);
          } catch (UncheckedIOException e) {
            throw e.getCause();
          }
        });
  }
}
