package dev.preflab.labelling.desk;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongSupplier;

/** Who is at work, how fast they go, and what each has answered. The board's lock guards it. */
final class Raters {
  /** An open page calls every two seconds, so a rater this silent has gone. */
  static final long GONE_MILLIS = 30_000;

  /** No person takes in two clips and presses a key this quickly. */
  private static final long SCRIPT_MILLIS = 250;

  /** The stock covers the answers of this long, which is about the slowest that a strategy asks. */
  private static final long COVERED_MILLIS = 1500;

  /** A rater who got no question, and has not called again for this long, no longer waits. */
  private static final long WAIT_MILLIS = 2000;

  private static final class Rater {
    final Deque<Card> answered = new ArrayDeque<>();
    long seenUntil = Long.MIN_VALUE;
    long waitsUntil = Long.MIN_VALUE;

    /** The lead of quick answers over slow ones, bounded so that only the last few count. */
    int quickStreak;
  }

  private final LongSupplier clock;
  private final Map<String, Rater> byName = new TreeMap<>();
  private final Deque<Long> recentAnswers = new ArrayDeque<>();

  Raters(LongSupplier clock) {
    this.clock = clock;
  }

  private Rater named(String name) {
    return byName.computeIfAbsent(name, _ -> new Rater());
  }

  void see(String name) {
    named(name).seenUntil = clock.getAsLong() + GONE_MILLIS;
  }

  void leave(String name) {
    named(name).seenUntil = Long.MIN_VALUE;
    setWaiting(name, false);
  }

  void setWaiting(String name, boolean waiting) {
    named(name).waitsUntil = waiting ? clock.getAsLong() + WAIT_MILLIS : Long.MIN_VALUE;
  }

  boolean isActive(String name) {
    return named(name).seenUntil > clock.getAsLong();
  }

  Deque<Card> answered(String name) {
    return named(name).answered;
  }

  /** Notes how long a rater had the question that they have just answered. */
  void time(String name, long millis) {
    Rater rater = named(name);
    rater.quickStreak = Math.clamp(rater.quickStreak + (millis < SCRIPT_MILLIS ? 1 : -1), 0, 3);
    recentAnswers.addLast(clock.getAsLong());
  }

  List<String> waiting() {
    return byName.keySet().stream()
        .filter(name -> named(name).waitsUntil > clock.getAsLong())
        .toList();
  }

  private List<String> active() {
    return byName.keySet().stream().filter(this::isActive).toList();
  }

  boolean isLoneScript() {
    List<String> active = active();
    return active.size() == 1 && named(active.getFirst()).quickStreak > 0;
  }

  /** Returns how many questions the raters may want before a strategy can ask again. */
  int reserve() {
    while (!recentAnswers.isEmpty()
        && recentAnswers.getFirst() < clock.getAsLong() - COVERED_MILLIS) {
      recentAnswers.removeFirst();
    }
    return isLoneScript() ? 1 : Math.max(1, Math.max(active().size(), recentAnswers.size()));
  }

  List<Status.RaterCount> counts() {
    return byName.keySet().stream()
        .map(name -> new Status.RaterCount(name, answered(name).size(), isActive(name)))
        .filter(count -> count.answers() > 0 || count.active())
        .toList();
  }
}
