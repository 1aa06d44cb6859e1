package dev.preflab.labelling.desk;

import dev.preflab.session.log.Showing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The questions in memory, and who has which. Nothing slow happens under its lock: neither the disk
 * nor the session is touched here.
 */
final class Board {
  /** A page left open on a question gives it up after this long. */
  static final long IDLE_MILLIS = 300_000;

  /** The cards that have changed hands since the supplier last looked, and the demand now. */
  record News(Map<Integer, Showing> holds, Demand demand, Optional<Card> toRepeat) {}

  private final LongSupplier clock;
  private final Raters raters;
  private final SecondOpinions secondOpinions = new SecondOpinions();
  private final List<Card> cards = new ArrayList<>();
  private final Map<Integer, Card> byId = new HashMap<>();
  private final Set<Card> open = new TreeSet<>(Comparator.comparingInt(card -> card.id));

  private final Map<Integer, Showing> newHolds = new HashMap<>();
  private @Nullable Seat latestTaker;
  private boolean changed = true;

  Board(LongSupplier clock) {
    this.clock = clock;
    this.raters = new Raters(clock);
  }

  synchronized void add(Card card) {
    card.since = clock.getAsLong();
    cards.add(card);
    byId.put(card.id, card);
    open.add(card);
    if (card.original != null) {
      secondOpinions.add(card);
    }
    signal();
  }

  synchronized Card card(int id) {
    Card card = byId.get(id);
    if (card == null) {
      throw new Refusal(Refusal.Reason.NO_SUCH_QUESTION, "there is no question " + id);
    }
    return card;
  }

  synchronized Card.@Nullable Said answerOf(Card card) {
    return card.answer;
  }

  /** Returns the cards that a rater has answered, in that order. */
  synchronized List<Card> answeredBy(String rater) {
    return List.copyOf(raters.answered(rater));
  }

  /** Returns the rater's question, or gives them one, waiting this long at most for it to come. */
  synchronized Optional<Card> take(Seat rater, long patienceMillis) throws InterruptedException {
    raters.see(rater);
    latestTaker = rater;
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(patienceMillis);
    Optional<Card> card = next(rater);
    if (card.isEmpty()) {
      raters.setWaiting(rater, true);
      signal();
    }
    while (card.isEmpty() && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      card = next(rater);
    }
    card.filter(found -> !rater.equals(found.holder)).ifPresent(found -> hold(found, rater));
    raters.setWaiting(rater, card.isEmpty());
    return card;
  }

  private Optional<Card> next(Seat rater) {
    return open.stream()
        .filter(card -> rater.equals(card.holder))
        .findFirst()
        .or(() -> open.stream().filter(card -> isFree(card) && suits(card, rater)).findFirst());
  }

  private boolean isFree(Card card) {
    return card.holder == null || !raters.isActive(card.holder) || age(card) > IDLE_MILLIS;
  }

  /** A second opinion goes back to the first rater only if nobody else has come for it. */
  private boolean suits(Card card, Seat rater) {
    return card.original == null
        || !card.original.answeredBy(rater.rater())
        || age(card) > Raters.GONE_MILLIS;
  }

  private long age(Card card) {
    return clock.getAsLong() - card.since;
  }

  synchronized void hold(Card card, Seat rater) {
    raters.see(rater);
    card.holder = rater;
    card.since = clock.getAsLong();
    newHolds.put(card.id, card.showing());
    signal();
  }

  /** Takes an answer that has just been stored. */
  synchronized void answer(Card card, Seat seat, Card.Said answer) {
    raters.see(seat);
    if (card.answer == null) {
      raters.time(seat, age(card));
    }
    restore(card, answer);
  }

  /** Takes an answer from an earlier sitting, which says nothing of who is at work now. */
  synchronized void restore(Card card, Card.Said answer) {
    if (card.answer != null) {
      raters.answered(card.answer.rater()).remove(card);
    }
    card.answer = answer;
    open.remove(card);
    raters.answered(answer.rater()).addLast(card);

    signal();
  }

  synchronized void retract(Card card, Seat rater) {
    card.answer = null;
    open.add(card);
    raters.answered(rater.rater()).removeLastOccurrence(card);

    hold(card, rater);
  }

  synchronized void leave(Seat rater) {
    raters.leave(rater);
    signal();
  }

  synchronized void see(Seat rater) {
    raters.see(rater);
  }

  /** Ends the wait of {@link #news} and of {@link #take}. */
  synchronized void signal() {
    changed = true;
    notifyAll();
  }

  /** Waits this long at most for a change, and hands over all since the last call. */
  synchronized News news(long patienceMillis) throws InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(patienceMillis);
    while (!changed && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
    changed = false;
    var news =
        new News(
            Map.copyOf(newHolds),
            demand(),
            Optional.ofNullable(latestTaker)
                .flatMap(rater -> secondOpinions.due(cards, rater.rater())));
    newHolds.clear();
    return news;
  }

  private Demand demand() {
    int ready = (int) open.stream().filter(card -> card.original == null && isFree(card)).count();
    int waiting = (int) raters.waiting().stream().filter(rater -> next(rater).isEmpty()).count();
    return new Demand(ready, open.size(), raters.reserve(), waiting, raters.isLoneScript());
  }

  synchronized Status status(
      @Nullable Seat rater, int budget, int setAside, @Nullable String problem) {
    int answered = cards.size() - open.size();
    Card last = rater == null ? null : raters.answered(rater.rater()).peekLast();
    return new Status(
        answered,
        budget,
        answered >= budget && open.isEmpty(),
        last == null ? null : last.id,
        rater != null && raters.isShared(rater),
        raters.counts(),
        secondOpinions.agreement(),
        setAside,
        problem);
  }
}
