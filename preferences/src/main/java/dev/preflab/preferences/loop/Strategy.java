package dev.preflab.preferences.loop;

import dev.preflab.preferences.clips.Preference;
import java.util.List;

/**
 * Chooses what to ask. It keeps no state: all that it needs is in the log, where questions may be
 * open, or answered in any order.
 */
@FunctionalInterface
public interface Strategy {
  /** Leaves every question to the learner's random draw. */
  Strategy RANDOM = situation -> List.of();

  /**
   * Returns up to {@code situation.wanted()} pairs, without waiting for anything. It is called
   * again if it returns fewer. If it returns none, the learner draws a pair at random.
   */
  List<Proposal> propose(Situation situation);

  /** Returns the preferences that follow from the answers without having been asked. */
  default List<Preference> derive(List<Exchange> log) {
    return List.of();
  }

  /** Says whether some of its questions may give way to probes. */
  default boolean allowsProbes() {
    return false;
  }
}
