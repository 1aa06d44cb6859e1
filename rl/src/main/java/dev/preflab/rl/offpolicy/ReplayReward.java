package dev.preflab.rl.offpolicy;

import static java.util.Objects.requireNonNull;

import dev.preflab.rl.RecordedEpisode;

/**
 * Gives the learner the rewards that it trains on. An episode in progress is given again, from its
 * start, as it grows.
 */
@FunctionalInterface
interface ReplayReward {
  /** The environment's own rewards. */
  ReplayReward TRUE = recorded -> requireNonNull(recorded.rewards());

  float[] rewards(RecordedEpisode recorded);
}
