package dev.preflab.storage.readers;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an episode ended.
 *
 * @param truncated whether a flag says so; an episode with neither flag was cut off all the same
 * @param onlyDone whether all that is known is {@code done}, which may stand for a time limit
 * @param terminals the steps with a terminal flag, where it came on and the episode went on
 */
public record Ending(
    boolean terminated, boolean truncated, boolean onlyDone, @Nullable BitSet terminals) {

  public static Ending of(boolean terminated) {
    return new Ending(terminated, false, false, null);
  }

  /**
   * Takes {@code done} for a time limit where several episodes share the greatest length and all of
   * them have it.
   */
  static List<Recording> withTimeLimit(List<Recording> recordings) {
    List<RawEpisode> all =
        recordings.stream().flatMap(recording -> recording.episodes().stream()).toList();
    int limit = all.stream().mapToInt(RawEpisode::length).max().orElse(0);
    List<RawEpisode> longest = all.stream().filter(episode -> episode.length() == limit).toList();
    long done = longest.stream().filter(episode -> episode.ending().onlyDone()).count();
    if (longest.size() < 2
        || done == 0
        || !longest.stream().allMatch(episode -> episode.ending().terminated())) {
      return recordings;
    }
    String note =
        "the end flag includes time limits, so %d episodes of %d steps count as cut off, not terminated"
            .formatted(done, limit);
    return recordings.stream()
        .map(
            recording ->
                recording
                    .withEpisodes(
                        episode ->
                            episode.length() == limit && episode.ending().onlyDone()
                                ? episode.withEnding(of(false))
                                : episode)
                    .noting(List.of(note)))
        .toList();
  }
}
