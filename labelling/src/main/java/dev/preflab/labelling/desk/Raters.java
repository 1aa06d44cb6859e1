package dev.preflab.labelling.desk;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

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

    long seenUntil = Long.MIN_VALUE;
    long waitsUntil = Long.MIN_VALUE;

    /** The lead of quick answers over slow ones, bounded so that only the last few count. */
    int quickStreak;
  }

  private final LongSupplier clock;
  private final Map<Seat, Rater> bySeat = new LinkedHashMap<>();
  private final Map<String, Deque<Card>> answered = new HashMap<>();
  private final Deque<Long> recentAnswers = new ArrayDeque<>();

  Raters(LongSupplier clock) {
    this.clock = clock;
  }

  private Rater at(Seat seat) {
    return bySeat.computeIfAbsent(seat, _ -> new Rater());
  }

  void see(Seat seat) {
    at(seat).seenUntil = clock.getAsLong() + GONE_MILLIS;
  }

  void leave(Seat seat) {
    at(seat).seenUntil = Long.MIN_VALUE;
    setWaiting(seat, false);
  }

  void setWaiting(Seat seat, boolean waiting) {
    at(seat).waitsUntil = waiting ? clock.getAsLong() + WAIT_MILLIS : Long.MIN_VALUE;
  }

  boolean isActive(Seat seat) {
    return at(seat).seenUntil > clock.getAsLong();
  }

  Deque<Card> answered(String name) {
    return answered.computeIfAbsent(name, _ -> new ArrayDeque<>());
  }

  /** Says whether someone else is at work under the same name. */
  boolean isShared(Seat seat) {
    return active().stream()
        .anyMatch(other -> other.rater().equals(seat.rater()) && !other.equals(seat));
  }

  /** Notes how long a rater had the question that they have just answered. */
  void time(Seat seat, long millis) {
    Rater rater = at(seat);
    rater.quickStreak = Math.clamp(rater.quickStreak + (millis < SCRIPT_MILLIS ? 1 : -1), 0, 3);
    recentAnswers.addLast(clock.getAsLong());
  }

  List<Seat> waiting() {
    return bySeat.keySet().stream()
        .filter(seat -> at(seat).waitsUntil > clock.getAsLong())
        .toList();
  }

  private List<Seat> active() {
    return bySeat.keySet().stream().filter(this::isActive).toList();
  }

  boolean isLoneScript() {
    List<Seat> active = active();
    return active.size() == 1 && at(active.getFirst()).quickStreak > 0;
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
    List<String> active = active().stream().map(Seat::rater).toList();
    return Stream.concat(answered.keySet().stream(), active.stream())
        .distinct()
        .sorted()
        .toList()
        .stream()
        .map(name -> new Status.RaterCount(name, answered(name).size(), active.contains(name)))
        .filter(count -> count.answers() > 0 || count.active())
        .toList();
  }
}
