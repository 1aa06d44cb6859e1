package dev.preflab.labelling.store;

import dev.preflab.core.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Keeps a second server out of a folder. The system lifts the lock when its process dies. */
final class FolderLock implements AutoCloseable {
  private final FileChannel channel;

  FolderLock(Path folder) throws IOException {
    channel =
        FileChannel.open(
            folder.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (!acquire()) {
      channel.close();
      throw new BadInputException(
          folder
              + ": another preflab is labelling in this folder; stop it, or choose another --out");
    }
  }

  private boolean acquire() throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException _) {
      return false;
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
