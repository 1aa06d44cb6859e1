package dev.preflab.storage.readers;

import dev.preflab.rl.RecordedEpisode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An episode with every column of its file.
 *
 * @param stepNumbers the file's own numbers for the steps, unless they are 0, 1, 2 and so on
 */
public record RawEpisode(
    RecordedEpisode recorded, double @Nullable [] stepNumbers, List<VideoReference> videos) {
  RawEpisode(RecordedEpisode recorded) {
    this(recorded, null, List.of());
  }
}
