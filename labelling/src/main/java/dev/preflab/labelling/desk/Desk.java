package dev.preflab.labelling.desk;

import dev.preflab.core.Seeds;
import dev.preflab.labelling.views.ClipViews;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.session.Session;
import dev.preflab.session.log.LabelStore;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Where raters get questions and leave answers. Any thread may call it. An answer is on disk when
 * its call returns.
 */
public final class Desk implements AutoCloseable {
  /** Long enough for a chain's next question, and short enough that no caller hangs on a fit. */
  private static final long PATIENCE_MILLIS = 50;

  private final Session session;
  private final Board board;
  private final QuestionSupplier supplier;

  /** Orders the writers, without holding up those who only take a question. */
  private final Object writing = new Object();

  /**
   * Lays out the session's questions, and starts supplying more.
   *
   * @param views get each clip ready before any rater can see it
   */
  public Desk(Session session, LabelStore store, ClipViews views, Seeds seeds) {
    this(session, store, views, seeds, () -> System.nanoTime() / 1_000_000);
  }

  Desk(Session session, LabelStore store, ClipViews views, Seeds seeds, LongSupplier millis) {
    this.session = session;
    board = new Board(millis);
    supplier = new QuestionSupplier(session, store, views, board, seeds.child("sides"));
  }

  /** Returns the rater's question, which stays the same until they answer it, if one is ready. */
  public Optional<Pair> question(String rater) throws InterruptedException {
    return board.take(rater, PATIENCE_MILLIS).map(Card::shown);
  }

  /** Stores an answer about the clips in the order shown. The same answer again changes nothing. */
  public void answer(int id, String rater, Choice choice) {
    synchronized (writing) {
      Card card = board.card(id);
      var answer = new Card.Answer(rater, card.asAsked(choice));
      Card.Answer standing = board.answerOf(card);
      if (standing == null) {
        session.answer(id, rater, answer.choice());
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
      session.undo(id, rater);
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
    return board.status(
        rater, session.schedule().budget(), session.log().setAside(), supplier.problem());
  }

  /** Throws whatever has ended the supply of questions. */
  public void check() {
    supplier.check();
  }

  /** Says whether a script is waiting for the next fit. */
  public boolean isScripted() {
    return supplier.isScripted();
  }

  @Override
  public void close() {
    supplier.stop();
  }
}
