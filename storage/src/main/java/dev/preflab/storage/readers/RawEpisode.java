package dev.preflab.storage.readers;

import dev.preflab.rl.Rows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An episode with all that its file says of it.
 *
 * @param last one row: the observation after the last step, if it was recorded
 * @param stepNumbers the file's own numbers for the steps, unless they are 0, 1, 2 and so on
 */
public record RawEpisode(
    String id,
    Rows observations,
    Rows actions,
    float @Nullable [] rewards,
    @Nullable Rows last,
    Ending ending,
    double @Nullable [] stepNumbers,
    List<VideoReference> videos) {
  public RawEpisode(
      String id,
      Rows observations,
      Rows actions,
      float @Nullable [] rewards,
      @Nullable Rows last,
      Ending ending) {
    this(id, observations, actions, rewards, last, ending, null, List.of());
  }

  public int length() {
    return observations.count();
  }

  public RawEpisode withRows(Rows newObservations, Rows newActions, @Nullable Rows newLast) {
    return new RawEpisode(
        id, newObservations, newActions, rewards, newLast, ending, stepNumbers, videos);
  }

  public RawEpisode withRewards(String newId, float @Nullable [] newRewards) {
    return new RawEpisode(
        newId, observations, actions, newRewards, last, ending, stepNumbers, videos);
  }

  RawEpisode withEnding(Ending other) {
    return new RawEpisode(id, observations, actions, rewards, last, other, stepNumbers, videos);
  }
}
