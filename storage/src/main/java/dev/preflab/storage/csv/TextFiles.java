package dev.preflab.storage.csv;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** Opens text files, packed with gzip or not. */
public final class TextFiles {
  private static final int BUFFER_BYTES = 1 << 16;

  private TextFiles() {}

  public static InputStream open(Path file) throws IOException {
    return isPacked(file)
        ? new GZIPInputStream(Files.newInputStream(file), BUFFER_BYTES)
        : Files.newInputStream(file);
  }

  public static boolean isPacked(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return (in.read() | in.read() << Byte.SIZE) == GZIPInputStream.GZIP_MAGIC;
    }
  }
}
