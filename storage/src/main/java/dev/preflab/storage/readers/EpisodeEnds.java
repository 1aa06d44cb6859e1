package dev.preflab.storage.readers;

import dev.preflab.storage.arrays.ArrayFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;

/** The one rule by which a file's flags say where its episodes end, and how. */
final class EpisodeEnds {
  /** Where episodes are shorter than this, a run of flags is a run of one-step episodes. */
  private static final int SHORTEST_APPROACH = 4;

  private final Map<Role, BitSet> flags = new EnumMap<>(Role.class);
  private boolean staysOn;

  /** Reads those of these arrays that exist, each of which has a flag for each row. */
  static EpisodeEnds read(ArrayFile file, Map<String, Role> names, int rows) {
    var ends = new EpisodeEnds();
    names.forEach(
        (name, role) -> {
          if (file.has(name)) {
            ends.add(role, StepArrays.flags(file.array(name), rows), rows);
          }
        });
    return ends;
  }

  /** Adds the flags of so many rows. Two spellings of one flag count together. */
  void add(Role role, BitSet set, int rows) {
    if (role == Role.NOT_TERMINATED) {
      set.flip(0, rows);
    }
    flags
        .computeIfAbsent(role == Role.NOT_TERMINATED ? Role.TERMINATED : role, _ -> new BitSet())
        .or(set);
  }

  boolean has(Role role) {
    return flags.containsKey(role);
  }

  boolean isEmpty() {
    return flags.isEmpty();
  }

  boolean is(Role role, int row) {
    BitSet set = flags.get(role);
    return set != null && set.get(row);
  }

  private boolean stops(int row) {
    return is(Role.TERMINATED, row) || is(Role.DONE, row);
  }

  /** Says whether any flag of an end is set. */
  boolean isEnd(int row) {
    return stops(row) || is(Role.TRUNCATED, row) || is(Role.LAST, row);
  }

  /**
   * Finds out whether the terminal flag stays on with no reset, as it does near AntMaze's goal, and
   * returns a note if so.
   *
   * @param streams rows in the order in which they were recorded
   */
  List<String> study(List<int[]> streams) {
    long flagged = 0;
    long following = 0;
    long steps = 0;
    var spans = new IntSummaryStatistics();
    for (int[] rows : streams) {
      steps += rows.length;
      for (int i = 0, start = 0; i < rows.length; i++) {
        flagged += stops(rows[i]) ? 1 : 0;
        following += i > start && stops(rows[i]) && stops(rows[i - 1]) ? 1 : 0;
        if (is(Role.TRUNCATED, rows[i])) {
          spans.accept(i + 1 - start);
          start = i + 1;
        }
      }
    }
    // Resets at terminals would put the timeouts out of step.
    boolean timeoutsInStep = spans.getCount() > 1 && spans.getMin() == spans.getMax();
    boolean inRuns =
        2 * following >= flagged && steps - flagged >= SHORTEST_APPROACH * (flagged - following);
    staysOn = following > 0 && !marksEveryEnd() && (timeoutsInStep || inRuns);
    return !staysOn
        ? List.of()
        : List.of(
            "the terminal flag stays on for several steps, so an episode ends "
                + (hasTimeouts() ? "only at timeouts" : "at the last of them"));
  }

  private boolean marksEveryEnd() {
    return has(Role.FIRST) || has(Role.LAST);
  }

  private boolean hasTimeouts() {
    return !flags.getOrDefault(Role.TRUNCATED, new BitSet()).isEmpty();
  }

  /** Says whether an episode ends between two rows that follow each other. */
  boolean endsBetween(int row, int next) {
    if (marksEveryEnd()) {
      return is(Role.LAST, row) || is(Role.FIRST, next);
    }
    return is(Role.TRUNCATED, row) || (stops(row) && !(staysOn && (hasTimeouts() || stops(next))));
  }

  /** Cuts a stream of rows into episodes. The last needs no flag. */
  List<int[]> cut(int[] rows) {
    return cut(rows, this::endsBetween);
  }

  /** A test of two rows that follow each other. */
  interface Boundary {
    boolean isBetween(int row, int next);
  }

  static List<int[]> cut(int[] rows, Boundary boundary) {
    List<int[]> episodes = new ArrayList<>();
    for (int i = 0, first = 0; i < rows.length; i++) {
      if (i == rows.length - 1 || boundary.isBetween(rows[i], rows[i + 1])) {
        episodes.add(Arrays.copyOfRange(rows, first, i + 1));
        first = i + 1;
      }
    }
    return episodes;
  }

  /** Returns how the episode with these rows ended. */
  Ending ending(int[] rows) {
    int last = rows[rows.length - 1];
    boolean truncated = is(Role.TRUNCATED, last);
    Role terminal = has(Role.TERMINATED) ? Role.TERMINATED : Role.DONE;
    boolean wentOn = rows.length > 1 && is(terminal, rows[rows.length - 2]);
    if ((staysOn && hasTimeouts()) || (wentOn && truncated)) {
      var terminals = new BitSet();
      for (int t = 0; t < rows.length; t++) {
        terminals.set(t, is(terminal, rows[t]));
      }
      if (terminal == Role.DONE && truncated && !wentOn) {
        terminals.clear(rows.length - 1);
      }
      return new Ending(!truncated && is(terminal, last), truncated, false, terminals);
    }
    if (terminal == Role.TERMINATED) {
      return new Ending(is(terminal, last), truncated, false, null);
    }
    boolean done = is(Role.DONE, last);
    return new Ending(done && !truncated, truncated, done && !has(Role.TRUNCATED) && !wentOn, null);
  }
}
