package dev.preflab.labelling.desk;

import static java.util.Objects.requireNonNull;

import dev.preflab.core.Sampling;
import dev.preflab.core.Seeds;
import dev.preflab.labelling.views.ClipViews;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.loop.Question;
import dev.preflab.session.Session;
import dev.preflab.session.log.LabelStore;
import dev.preflab.session.log.Showing;
import dev.preflab.session.log.StoreException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The desk's own thread, which keeps the board in questions so that no rater waits for one. */
final class QuestionSupplier {
  /** How soon a fit that has ended, or a disk with room again, is noticed. */
  private static final long TICK_MILLIS = 20;

  /** A longer round is asked in parts, so that few questions predate a change of the data. */
  private static final int MAX_BATCH = 16;

  private final Session session;
  private final LabelStore store;
  private final ClipViews views;
  private final Board board;
  private final Seeds sides;
  private final CompletableFuture<?> running;

  /** Questions that the session has opened, but that are not on the board yet. */
  private final Deque<Card> waiting = new ArrayDeque<>();

  private volatile boolean stopped;
  private volatile boolean scripted;
  private volatile @Nullable String problem;

  QuestionSupplier(Session session, LabelStore store, ClipViews views, Board board, Seeds sides) {
    this.session = session;
    this.store = store;
    this.views = views;
    this.board = board;
    this.sides = sides;
    restore();
    running =
        CompletableFuture.runAsync(
            this::run, work -> Thread.ofPlatform().name("preflab-questions").daemon().start(work));
  }

  private void restore() {
    Map<Integer, Showing> showings = store.showings();
    Map<Integer, Card> cards = new HashMap<>();
    for (Exchange exchange : session.log().exchanges()) {
      Question question = exchange.question();
      Showing showing = showings.get(question.id());
      Card card =
          showing == null
              ? draft(question, null)
              : new Card(question, showing, cards.get(showing.repeats()));
      cards.put(card.id, card);
      if (exchange.answer() == null) {
        put(card);
        Optional.ofNullable(showing)
            .map(Showing::holder)
            .ifPresent(seat -> board.hold(card, Seat.parse(seat)));
      } else {
        board.add(card);
      }
    }
    for (Exchange exchange : session.log().answered()) {
      board.restore(
          board.card(exchange.question().id()),
          new Card.Said(exchange.rater(), requireNonNull(exchange.answer()), exchange.because()));
    }
  }

  private void run() {
    try {
      while (!stopped) {
        Board.News news = board.news(TICK_MILLIS);
        try {
          supply(news);
          problem = null;
        } catch (StoreException e) {
          problem = e.getMessage();
        }
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private void supply(Board.News news) {
    scripted = news.demand().scripted();
    if (waiting.isEmpty()) {
      news.toRepeat()
          .ifPresent(
              card ->
                  session
                      .repeat(card.question)
                      .ifPresent(again -> waiting.add(draft(again, card))));
      open(news.demand()).forEach(question -> waiting.add(draft(question, null)));
    }
    while (!waiting.isEmpty() && !stopped) {
      put(waiting.element());
      waiting.remove();
    }
    if (!news.holds().isEmpty()) {
      store.show(news.holds());
    }
  }

  /** People get questions one by one, from the latest reward, and a script in a method's rounds. */
  private List<Question> open(Demand demand) {
    int allowed = session.due(demand.scripted()) - session.log().asked();
    int shortfall =
        Math.max(
            demand.shortfall(), demand.scripted() ? 0 : views.questionsAhead() - demand.ready());
    boolean inRounds = demand.scripted() && session.model().isPresent();
    int wanted = shortfall <= 0 ? 0 : Math.min(allowed, inRounds ? MAX_BATCH : shortfall);
    return wanted <= 0
        ? List.of()
        : demand.waiting() > 0 ? session.ask(wanted) : session.askAhead(wanted);
  }

  private Card draft(Question question, @Nullable Card original) {
    List<Integer> order =
        IntStream.of(
                Sampling.permutation(question.clips().size(), sides.child(question.id()).random()))
            .boxed()
            .toList();
    return new Card(
        question, new Showing(order, original == null ? null : original.id, null), original);
  }

  /** Its sides are stored before anyone sees it, so an answer means the same after any crash. */
  private void put(Card card) {
    card.question.clips().forEach(views::prepare);
    store.show(Map.of(card.id, card.showing()));
    board.add(card);
  }

  @Nullable String problem() {
    return problem;
  }

  boolean isScripted() {
    return scripted;
  }

  void check() {
    if (running.isCompletedExceptionally()) {
      throw new IllegalStateException(running.exceptionNow());
    }
  }

  void stop() {
    stopped = true;
    board.signal();
    running.exceptionally(_ -> null).join();
  }
}
