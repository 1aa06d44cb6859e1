package dev.preflab.rl;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * An episode with what its source knows about it. Only teachers, evaluation and writers see this.
 *
 * @param id the name that the user's file gives it
 * @param rewards the true reward of each step, if recorded
 * @param finalObservation what followed the last action, if recorded
 */
public record RecordedEpisode(
    String id, Episode episode, float @Nullable [] rewards, float @Nullable [] finalObservation) {
  // Spelled out, since a compact constructor's class file loses @Nullable on arrays.
  public RecordedEpisode(
      String id, Episode episode, float @Nullable [] rewards, float @Nullable [] finalObservation) {
    if (rewards != null && rewards.length != episode.length()) {
      throw new IllegalArgumentException(
          rewards.length + " rewards do not fit " + episode.length() + " steps");
    }
    this.id = id;
    this.episode = episode;
    this.rewards = rewards;
    this.finalObservation = finalObservation;
  }

  /** Returns the sum of the rewards, which must have been recorded. */
  public double trueReturn() {
    double sum = 0;
    for (float reward : requireNonNull(rewards, "no rewards were recorded")) {
      sum += reward;
    }
    return sum;
  }

  /** Says whether it reached a terminal state, as opposed to being cut off. */
  public boolean terminated() {
    return episode.end() == Episode.End.TERMINATED;
  }
}
