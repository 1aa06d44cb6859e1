package dev.preflab.labelling.views;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A file that the data names as a video. It is served only if it starts as one, so that a manifest
 * or a link from elsewhere cannot hand raters some other file of this machine.
 */
record VideoFile(Path path) {
  private static final int HEADER_BYTES = 8;

  /** Returns it for serving, if it is in a container that browsers know. */
  Optional<Media> media() {
    String header = header();
    if (header.matches("(?s).{4}(ftyp|moov|mdat|wide|free)")) {
      return Optional.of(new Media.File("video/mp4", path));
    }
    if (header.startsWith("\u001aE\u00df\u00a3")) {
      return Optional.of(new Media.File("video/webm", path));
    }
    return header.startsWith("OggS")
        ? Optional.of(new Media.File("video/ogg", path))
        : Optional.empty();
  }

  boolean exists() {
    return Files.isRegularFile(path);
  }

  String name() {
    return String.valueOf(path.getFileName());
  }

  private String header() {
    if (!exists()) {
      return "";
    }
    try (InputStream in = Files.newInputStream(path)) {
      return new String(in.readNBytes(HEADER_BYTES), StandardCharsets.ISO_8859_1);
    } catch (IOException _) {
      return "";
    }
  }
}
