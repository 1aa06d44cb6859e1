package dev.preflab.session.source;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * What an episode is known by, which outlasts its name and its place in the data.
 *
 * @param key the hash of its whole content
 * @param columns a hash of each column, by name, which outlasts a change to the other columns
 */
public record Identity(String key, String name, Map<String, Long> columns) {
  /** Says whether these are the same steps, with columns added, dropped or renamed. */
  boolean sharesStepsWith(Identity other) {
    Set<Long> ours = Set.copyOf(columns.values());
    Set<Long> theirs = Set.copyOf(other.columns.values());
    List<String> shared = columns.keySet().stream().filter(other.columns::containsKey).toList();
    boolean agree =
        shared.stream()
            .allMatch(name -> Objects.equals(columns.get(name), other.columns.get(name)));
    // One shared column may be the same script of actions in every episode, so most must be shared.
    return !ours.isEmpty()
        && !theirs.isEmpty()
        && (ours.containsAll(theirs)
            || theirs.containsAll(ours)
            || (agree && 2 * shared.size() > Math.min(columns.size(), other.columns.size())));
  }
}
