package dev.preflab.video;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.python.child.Child;
import dev.preflab.python.child.Message;
import dev.preflab.storage.AtomicFiles;
import dev.preflab.storage.Failures;
import dev.preflab.storage.readers.Folders;
import dev.preflab.storage.writers.EpisodeSignals;
import dev.preflab.storage.writers.OutputPaths;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes copies of the datasets that are folders: LeRobot's, and plain videos. */
public final class DatasetCopies {
  private static final String MARK = ".written-by-preflab";
  private static final int TIMEOUT_SECONDS = 86_400;

  private DatasetCopies() {}

  /** Throws now if a copy could not go there, or would replace the user's own files. */
  public static void check(Path out, List<Path> inputs, boolean force) {
    OutputPaths.requireApart(out, inputs);
    require(
        !Files.exists(out) || Files.isDirectory(out),
        out + ": it is a file, but this copy needs a folder");
    if (!Files.exists(out) || Folders.list(out).isEmpty()) {
      return;
    }
    boolean marked = Files.exists(out.resolve(MARK));
    require(
        marked || Files.exists(out.resolve("meta/info.json")),
        out
            + ": it holds other files than a dataset, and a copy replaces its folder; choose another name");
    require(
        force
            || (marked
                && new String(Cache.read(out.resolve(MARK)), StandardCharsets.UTF_8)
                    .equals(listing(out))),
        out
            + ": it exists, and is not as preflab wrote it; choose another name, or replace it with --force");
    require(
        !Path.of("").toAbsolutePath().startsWith(out.toAbsolutePath().normalize()),
        out + ": a copy replaces its folder, so that cannot be the working one");
  }

  /** A folder that has gained or changed a file since is the user's own. */
  private static String listing(Path folder) {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(
              file ->
                  Files.isRegularFile(file)
                      && !folder.relativize(file).toString().matches("\\..*|ranking\\.csv"))
          .map(file -> folder.relativize(file) + " " + file.toFile().length())
          .sorted()
          .collect(Collectors.joining("\n"));
    } catch (IOException e) {
      throw Failures.cannotRead(folder, e);
    }
  }

  /**
   * Copies these episodes, with their learned rewards and their progress.
   *
   * @param repoId what LeRobot will call the copy; "" for the last two parts of its path
   */
  public static void leRobot(Path source, List<EpisodeSignals> kept, String repoId, Path out) {
    var signals =
        FloatBuffer.allocate(2 * kept.stream().mapToInt(episode -> episode.rewards().length).sum());
    kept.forEach(
        episode ->
            IntStream.range(0, episode.rewards().length)
                .forEach(
                    step -> signals.put(episode.rewards()[step]).put(episode.progress()[step])));
    Path whole = out.toAbsolutePath().normalize();
    replace(
        out,
        staging -> {
          try (var python = new Child("lerobot_copy", "nothing")) {
            python.send(
                out.toString(),
                TIMEOUT_SECONDS,
                Map.of(
                    "call",
                    "write",
                    "source",
                    source.toString(),
                    "out",
                    staging.toString(),
                    "repo_id",
                    repoId.isEmpty()
                        ? whole
                            .subpath(Math.max(0, whole.getNameCount() - 2), whole.getNameCount())
                            .toString()
                            .replace('\\', '/')
                        : repoId,
                    "episodes",
                    kept.stream().map(episode -> Integer.valueOf(episode.id())).toList(),
                    "lengths",
                    kept.stream().map(episode -> episode.rewards().length).toList()),
                signals.array());
            Message _ = python.receive();
          }
        });
  }

  public static void videos(List<Path> files, Path out) {
    replace(
        out,
        staging -> {
          for (Path file : files) {
            Files.copy(file, staging.resolve(file.getFileName()));
          }
        });
  }

  /** Writes beside the folder, so that a failure leaves it as it was. */
  private static void replace(Path out, AtomicFiles.Content content) {
    Path whole = out.toAbsolutePath().normalize();
    Path staging = whole.resolveSibling("." + whole.getFileName() + ".writing");
    try {
      try {
        deleteIfThere(staging);
        content.writeTo(Files.createDirectories(staging));
        Files.writeString(staging.resolve(MARK), listing(staging));
        deleteIfThere(whole);
        Files.move(staging, whole);
      } finally {
        deleteIfThere(staging);
      }
    } catch (IOException e) {
      throw AtomicFiles.cannotWrite(out, e);
    }
  }

  private static void deleteIfThere(Path folder) {
    if (Files.exists(folder)) {
      Folders.delete(folder);
    }
  }
}
