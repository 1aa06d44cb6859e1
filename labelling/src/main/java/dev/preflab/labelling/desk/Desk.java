package dev.preflab.labelling.desk;

import dev.preflab.core.Seeds;
import dev.preflab.labelling.store.EpisodeIndex;
import dev.preflab.labelling.store.LabelStore;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.loop.Learner;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Where raters get questions and leave answers. Any thread may call it. An answer is on disk when
 * its call returns, and reaches the learner a moment later.
 */
public final class Desk implements AutoCloseable {
  /** Long enough for a chain's next question, and short enough that no caller hangs on a fit. */
  private static final long PATIENCE_MILLIS = 50;

  private final LabelStore store;
  private final Learner learner;
  private final Board board;
  private final Stocker stocker;
  private final Thread stocking;
  private final int setAside;

  /** Orders the writers, without holding up those who only take a question. */
  private final Object writing = new Object();

  /** Replays the store into a learner that has asked nothing yet, and starts stocking questions. */
  public Desk(
      LabelStore store,
      EpisodeIndex episodes,
      Learner learner,
      QuestionSource source,
      Seeds seeds) {
    this(store, episodes, learner, source, seeds, () -> System.nanoTime() / 1_000_000);
  }

  Desk(
      LabelStore store,
      EpisodeIndex episodes,
      Learner learner,
      QuestionSource source,
      Seeds seeds,
      LongSupplier millis) {
    this.store = store;
    this.learner = learner;
    board = new Board(millis);
    Replay replay = Replay.restore(store, episodes, learner, board, source);
    setAside = replay.setAside();
    stocker =
        new Stocker(store, episodes, learner, source, board, seeds.child("sides"), replay.nextId());
    stocking = Thread.ofPlatform().name("preflab-questions").daemon().start(stocker);
  }

  /** Returns the rater's question, which stays the same until they answer it, if one is ready. */
  public Optional<Pair> question(String rater) throws InterruptedException {
    return board.take(rater, PATIENCE_MILLIS).map(Card::shown);
  }

  /** Stores an answer about the clips in the order shown. The same answer again changes nothing. */
  public void answer(int id, String rater, Choice choice) {
    var answer = new Card.Answer(rater, choice);
    synchronized (writing) {
      Card card = board.card(id);
      Card.Answer standing = board.answerOf(card);
      if (standing == null) {
        store.answer(id, rater, choice);
        board.answer(card, answer);
      } else if (!standing.equals(answer)) {
        String who =
            standing.rater().equals(rater)
                ? "; undo that answer to change it"
                : " by another rater";
        throw new Refusal(
            Refusal.Reason.CONFLICT, "question " + id + " has been answered already" + who);
      }
    }
  }

  /** Takes back the rater's own answer, and gives them its question again. */
  public void undo(int id, String rater) {
    synchronized (writing) {
      Card card = board.card(id);
      Card.Answer standing = board.answerOf(card);
      if (standing == null) {
        return;
      }
      if (!standing.rater().equals(rater)) {
        throw new Refusal(
            Refusal.Reason.CONFLICT, "question " + id + " was answered by another rater");
      }
      store.retract(id, rater);
      board.retract(card, rater);
    }
  }

  /** Notes that a rater is still at work, so that they keep their question. */
  public void see(String rater) {
    board.see(rater);
  }

  /** Frees a rater's questions for the others. */
  public void leave(String rater) {
    board.leave(rater);
  }

  /** Returns the progress, as this rater sees it if one is given. */
  public Status status(@Nullable String rater) {
    return board.status(rater, learner.budget(), setAside, stocker.problem());
  }

  /** Stops stocking. The learner has every stored answer when this returns. */
  @Override
  public void close() {
    stocker.stop();
    try {
      stocking.join();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    synchronized (writing) {
      board.takeEntries().forEach(learner::apply);
    }
  }
}
