package dev.preflab.preferences.clips;

import dev.preflab.rl.Episode;

/** Consecutive steps of an episode: a view, not a copy. */
public record Clip(Episode episode, int start, int length) {
  public Clip {
    if (length < 1 || start < 0 || start > episode.length() - length) {
      throw new IllegalArgumentException(
          "%d steps from step %d do not fit an episode of %d"
              .formatted(length, start, episode.length()));
    }
  }

  public static Clip whole(Episode episode) {
    return new Clip(episode, 0, episode.length());
  }

  public int end() {
    return start + length;
  }

  /** Returns what follows its last step. */
  public Episode.End ending() {
    return end() == episode.length() ? episode.end() : Episode.End.GOES_ON;
  }

  /** Says whether it is an episode from its first step to its last. */
  public boolean isWhole() {
    return start + episode.earlierSteps() == 0
        && episode.before().equals(episode)
        && ending() != Episode.End.GOES_ON;
  }

  public boolean isMadeUp() {
    return episode.madeUp().isPresent();
  }
}
