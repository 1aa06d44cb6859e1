package dev.preflab.storage;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Names;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.UUID;

/** Writes a file so that a crash leaves either the old state or the whole new one. */
public final class AtomicFiles {
  /** Writes the content to a path that does not exist yet. */
  @FunctionalInterface
  public interface Content {
    void writeTo(Path temporary) throws IOException;
  }

  private AtomicFiles() {}

  /** Writes beside the target, syncs, and renames over it. */
  public static void write(Path target, Content content) {
    Path temporary = target.resolveSibling("." + UUID.randomUUID() + ".tmp");
    try {
      try {
        content.writeTo(temporary);
        try (var channel = FileChannel.open(temporary, StandardOpenOption.WRITE)) {
          channel.force(true);
        }
        Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(temporary);
      }
    } catch (IOException e) {
      throw cannotWrite(target, e);
    }
  }

  /** Returns the one-line error for a path that could not be written. */
  public static BadInputException cannotWrite(Path path, IOException cause) {
    String reason =
        cause instanceof FileSystemException refused
            ? Objects.requireNonNullElse(
                refused.getReason(),
                Names.kebab(cause.getClass().getSimpleName().replace("Exception", ""))
                    .replace('-', ' '))
            : cause.getMessage();
    return new BadInputException("cannot write " + path + ": " + reason, cause);
  }
}
