package dev.preflab.storage;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Names;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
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

  /** Writes beside the target, syncs, renames over it, and clears up after any killed writer. */
  public static void write(Path target, Content content) {
    String prefix = ".%08x-".formatted(String.valueOf(target.getFileName()).hashCode());
    Path temporary = target.toAbsolutePath().resolveSibling(prefix + UUID.randomUUID() + ".tmp");
    try {
      try {
        content.writeTo(temporary);
        try (var channel = FileChannel.open(temporary, StandardOpenOption.WRITE)) {
          channel.force(true);
        }
        Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        try (var strays = Files.newDirectoryStream(temporary.getParent(), prefix + "*.tmp")) {
          for (Path stray : strays) {
            Files.deleteIfExists(stray);
          }
        }
      }
    } catch (IOException e) {
      // Another writer of the same file has finished first, and has cleared this one's away.
      if (!(e instanceof NoSuchFileException lost
          && temporary.toString().equals(lost.getFile())
          && Files.exists(target))) {
        throw cannotWrite(target, e);
      }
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
