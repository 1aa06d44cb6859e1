package dev.preflab.rl.offpolicy;

import static java.util.Objects.requireNonNull;

import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;

/** Gives the learner the rewards that it trains on. One thread calls it at a time. */
@FunctionalInterface
public interface ReplayReward {
  /** The environment's own rewards. */
  ReplayReward TRUE = recorded -> requireNonNull(recorded.rewards());

  /** A reward that cannot see the true one. */
  @FunctionalInterface
  interface Learned {
    /**
     * Returns one reward for each step, on a scale where a step after a termination is worth 0. An
     * episode in progress is given again, from its start, as it grows.
     */
    float[] rewards(Episode steps, boolean terminated);
  }

  static ReplayReward of(Learned reward) {
    return recorded -> reward.rewards(recorded.episode(), recorded.terminated());
  }

  float[] rewards(RecordedEpisode recorded);
}
