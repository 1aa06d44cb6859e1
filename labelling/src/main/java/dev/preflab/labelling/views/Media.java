package dev.preflab.labelling.views;

import java.nio.file.Path;

/** A picture or a video that the page may load. */
public sealed interface Media {
  String contentType();

  /** Content in memory. */
  record Bytes(String contentType, byte[] content) implements Media {}

  /** A file, which is served in ranges so that the browser can seek. */
  record File(String contentType, Path path) implements Media {}
}
