package dev.preflab.rl;

import dev.preflab.core.BadInputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Recorded episodes of one form. Learners get {@link #episodes}, which holds no rewards. */
public record Dataset(Spaces spaces, List<RecordedEpisode> recorded) {
  public Dataset {
    recorded = List.copyOf(recorded);
    for (RecordedEpisode item : recorded) {
      if (item.episode().observations().width() != spaces.observationSize()
          || item.episode().actions().width() != spaces.actions().width()) {
        throw new BadInputException("episode " + item.id() + " has other columns than the rest");
      }
    }
  }

  public List<Episode> episodes() {
    return recorded.stream().map(RecordedEpisode::episode).toList();
  }

  public long steps() {
    return recorded.stream().mapToLong(item -> item.episode().length()).sum();
  }

  /** Returns the true rewards of the episodes that have them. */
  public Map<Episode, float[]> trueRewards() {
    Map<Episode, float[]> rewards = new HashMap<>();
    for (RecordedEpisode item : recorded) {
      if (item.rewards() != null) {
        rewards.put(item.episode(), item.rewards());
      }
    }
    return rewards;
  }

  public boolean hasRewards() {
    return recorded.stream().allMatch(item -> item.rewards() != null);
  }

  /**
   * Returns a key for each episode that survives reordering and additions: the hash of its content,
   * and its order among episodes with the same content.
   */
  public List<String> keys() {
    Map<String, Integer> seen = new HashMap<>();
    List<String> keys = new ArrayList<>();
    for (String hash :
        recorded.parallelStream().map(item -> item.episode().contentHash()).toList()) {
      keys.add(hash + "-" + (seen.merge(hash, 1, Integer::sum) - 1));
    }
    return keys;
  }
}
