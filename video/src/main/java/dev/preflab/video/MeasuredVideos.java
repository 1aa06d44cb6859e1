package dev.preflab.video;

import dev.preflab.core.Progress;
import dev.preflab.storage.Json;
import dev.preflab.storage.readers.VideoLengths;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Measures videos with Python's decoder. */
public final class MeasuredVideos implements VideoLengths {
  @Override
  public List<Length> of(List<Path> files) {
    try (Workers workers = Workers.withoutEncoder()) {
      return workers.map(
          "",
          files,
          file ->
              Json.MAPPER.treeToValue(
                  workers.call("length", Map.of("path", file.toString())).fields(), Length.class),
          Progress.NONE);
    }
  }
}
