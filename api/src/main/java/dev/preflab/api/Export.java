package dev.preflab.api;

import dev.preflab.rl.Spaces;
import java.nio.file.Path;
import java.util.List;

/** An exported file, and the columns of its inputs in order. */
public record Export(
    String path,
    List<String> observationNames,
    List<Integer> observationShape,
    List<String> actionNames) {
  Export(Path file, Spaces spaces) {
    this(
        file.toString(),
        spaces.observationNames(),
        spaces.observationShape(),
        spaces.actions().names());
  }
}
