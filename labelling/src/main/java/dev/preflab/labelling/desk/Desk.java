package dev.preflab.labelling.desk;

import static java.util.Objects.requireNonNull;

import dev.preflab.core.Seeds;
import dev.preflab.labelling.views.ClipViews;
import dev.preflab.preferences.clips.Answer;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.loop.Question;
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
  public Optional<Question> question(Seat rater) throws InterruptedException {
    return board.take(rater, PATIENCE_MILLIS).map(Card::shown);
  }

  /**
   * Stores an answer about the clips in the order shown. The same answer again changes nothing.
   *
   * @param because the column that decided it, or ""
   */
  public void answer(int id, Seat seat, Answer answer, String because) {
    synchronized (writing) {
      Card card = board.card(id);
      Card.Said standing = board.answerOf(card);
      if (standing == null) {
        change(id, seat, answer, because);
      } else if (!standing.rater().equals(seat.rater())
          || !standing.answer().equals(card.asAsked(answer))) {
        String who =
            standing.rater().equals(seat.rater())
                ? "; undo that answer to change it"
                : " by another rater";
        throw new Refusal(
            Refusal.Reason.CONFLICT, "question " + id + " has been answered already" + who);
      }
    }
  }

  /** The same, in place of anyone's earlier answer. */
  public void change(int id, Seat seat, Answer answer, String because) {
    synchronized (writing) {
      Card card = board.card(id);
      session.answer(id, seat.rater(), card.asAsked(answer), because);
      board.answer(card, seat, new Card.Said(seat.rater(), card.asAsked(answer), because));
    }
  }

  /** Puts a rater's answers under another name, which they have only now given. */
  public void rename(Seat seat, String name) {
    synchronized (writing) {
      for (Card card : board.answeredBy(seat.rater())) {
        Card.Said said = requireNonNull(board.answerOf(card));
        session.answer(card.id, name, said.answer(), said.because());
        board.restore(card, new Card.Said(name, said.answer(), said.because()));
      }
    }
  }

  /** Returns a question and any answer to it, as they were shown. */
  public Exchange shown(int id) {
    Card card = board.card(id);
    Card.Said said = board.answerOf(card);
    return said == null
        ? new Exchange(card.shown(), null)
        : new Exchange(card.shown(), card.asShown(said.answer()), said.rater(), said.because());
  }

  public Session session() {
    return session;
  }

  /** Takes back the rater's own answer, and gives them its question again. */
  public void undo(int id, Seat rater) {
    synchronized (writing) {
      Card card = board.card(id);
      Card.Said standing = board.answerOf(card);
      if (standing == null) {
        return;
      }
      if (!standing.rater().equals(rater.rater())) {
        throw new Refusal(
            Refusal.Reason.CONFLICT, "question " + id + " was answered by another rater");
      }
      session.undo(id, rater.rater());
      board.retract(card, rater);
    }
  }

  /** Notes that a rater is still at work, so that they keep their question. */
  public void see(Seat rater) {
    board.see(rater);
  }

  /** Frees a rater's questions for the others. */
  public void leave(Seat rater) {
    board.leave(rater);
  }

  /** Returns the progress, as this rater sees it if one is given. */
  public Status status(@Nullable Seat rater) {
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
