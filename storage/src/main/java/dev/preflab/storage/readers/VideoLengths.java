package dev.preflab.storage.readers;

import java.nio.file.Path;
import java.util.List;

/**
 * Measures video files, which takes a decoder. The module {@code video} provides it as a service.
 */
public interface VideoLengths {
  /** How long a video lasts, and how many frames it has in a second. */
  record Length(double seconds, double fps) {}

  List<Length> of(List<Path> files);
}
