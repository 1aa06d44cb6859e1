package dev.preflab.video;

import dev.preflab.storage.AtomicFiles;
import dev.preflab.storage.Failures;
import dev.preflab.storage.Json;
import dev.preflab.storage.readers.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/**
 * Keeps what Python has made of videos, a file for each call, so that work which was stopped goes
 * on.
 */
final class Cache {
  /** Part of every name. Raise it when Python's results change. */
  private static final int VERSION = 1;

  private static final Path FOLDER = choose();

  private Cache() {}

  /** Without a folder of the user's own, what is kept lasts as long as the program. */
  private static Path choose() {
    String named = Objects.requireNonNullElse(System.getenv("PREFLAB_CACHE"), "");
    Path home =
        named.isEmpty()
            ? Path.of(
                Objects.requireNonNullElse(
                    System.getenv("XDG_CACHE_HOME"), System.getProperty("user.home") + "/.cache"),
                "preflab")
            : Path.of(named);
    try {
      if (!named.equals("off")
          && (Files.isDirectory(home) || home.toFile().mkdirs())
          && Files.isWritable(home)) {
        // It holds small copies of the user's frames.
        Path own = home.resolve("video");
        return Files.isDirectory(own)
            ? own
            : Files.move(Files.createTempDirectory(home, "video"), own);
      }
      Path temporary = Files.createTempDirectory("preflab-video");
      Runtime.getRuntime().addShutdownHook(new Thread(() -> Folders.delete(temporary)));
      return temporary;
    } catch (IOException e) {
      throw AtomicFiles.cannotWrite(home, e);
    }
  }

  /** Returns the file for a key, after having it written if it is new. */
  static Path file(List<?> key, AtomicFiles.Content content) {
    Path file =
        FOLDER.resolve(
            UUID.nameUUIDFromBytes(Json.MAPPER.writeValueAsBytes(List.of(VERSION, key)))
                .toString());
    if (!Files.exists(file)) {
      AtomicFiles.write(file, content);
    }
    return file;
  }

  static byte[] read(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw Failures.cannotRead(file, e);
    }
  }
}
