package dev.preflab.session.log;

import dev.preflab.core.BadInputException;
import dev.preflab.preferences.clips.Answer;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.loop.Guidance;
import dev.preflab.preferences.loop.Proposal;
import dev.preflab.preferences.loop.Question;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The questions and answers of a session. Any thread may call it. With a store behind it, a change
 * is on disk before it shows here, and one that cannot be stored does not happen.
 */
public final class AnswerLog {
  /** Where changes go first. */
  interface Store {
    void add(List<Question> questions);

    /** An exchange without an answer takes the standing one back. */
    void answer(Exchange exchange, String rater);

    void guide(Guidance guidance);
  }

  private final @Nullable Store store;
  private final List<Feedback> given;
  private final Map<Integer, Exchange> exchanges = new TreeMap<>();
  private final Set<Integer> orderOfAnswers = new LinkedHashSet<>();
  private final NavigableSet<Integer> open = new TreeSet<>();
  private final int setAside;
  private int nextId;
  private Guidance guidance;

  AnswerLog(
      @Nullable Store store,
      List<Feedback> given,
      List<Exchange> history,
      int nextId,
      int setAside,
      Guidance guidance) {
    this.guidance = guidance;
    this.store = store;
    this.given = given;
    this.nextId = nextId;
    this.setAside = setAside;
    history.forEach(this::put);
  }

  public static AnswerLog inMemory() {
    return of(List.of());
  }

  /** Returns a log in memory, of feedback that was given without a question. */
  public static AnswerLog of(List<? extends Feedback> given) {
    return new AnswerLog(null, List.copyOf(given), List.of(), 0, 0, Guidance.NONE);
  }

  /** Numbers and adds questions. */
  public synchronized List<Question> open(List<Proposal> proposals) {
    return add(
        IntStream.range(0, proposals.size())
            .mapToObj(
                i ->
                    new Question(
                        nextId + i,
                        proposals.get(i).first(),
                        proposals.get(i).second(),
                        proposals.get(i).note()))
            .toList());
  }

  /** The same for questions of any kind, given by their clips. */
  public synchronized List<Question> open(Question.Kind kind, List<List<Clip>> clips, String note) {
    return add(
        IntStream.range(0, clips.size())
            .mapToObj(i -> new Question(nextId + i, kind, clips.get(i), note))
            .toList());
  }

  /** Adds a question about the same clips as an earlier one. */
  public synchronized Question repeat(Question earlier, String note) {
    return add(List.of(new Question(nextId, earlier.kind(), earlier.clips(), note))).getFirst();
  }

  private List<Question> add(List<Question> questions) {
    if (store != null && !questions.isEmpty()) {
      store.add(questions);
    }
    questions.forEach(question -> put(new Exchange(question, null)));
    nextId += questions.size();
    return questions;
  }

  /** Gives a question this answer, in place of any other; null opens it again. */
  public synchronized void answer(int id, String rater, @Nullable Answer answer, String because) {
    var exchange = new Exchange(get(id).question(), answer, answer == null ? "" : rater, because);
    Optional<Feedback> _ = exchange.feedback(); // Refuses an answer of another kind.
    if (store != null) {
      store.answer(exchange, rater);
    }
    put(exchange);
  }

  private void put(Exchange exchange) {
    int id = exchange.question().id();
    exchanges.put(id, exchange);
    orderOfAnswers.remove(id);
    open.remove(id);
    (exchange.answer() == null ? open : orderOfAnswers).add(id);
  }

  public synchronized Exchange get(int id) {
    Exchange exchange = exchanges.get(id);
    if (exchange == null) {
      throw new BadInputException("there is no question " + id);
    }
    return exchange;
  }

  public synchronized Optional<Question> firstOpen() {
    return open.stream().findFirst().map(id -> get(id).question());
  }

  /** Returns every question, in the order of asking. */
  public synchronized List<Exchange> exchanges() {
    return List.copyOf(exchanges.values());
  }

  /** Returns the questions that have an answer, skips included, in the order of answering. */
  public synchronized List<Exchange> answered() {
    return orderOfAnswers.stream().map(this::get).toList();
  }

  /** Returns how many questions count against the budget, open ones included. */
  public synchronized int asked() {
    return exchanges.size();
  }

  public List<Feedback> given() {
    return given;
  }

  /** Returns the rules that people have set for the formula. */
  public synchronized Guidance guidance() {
    return guidance;
  }

  public synchronized void guide(UnaryOperator<Guidance> change) {
    Guidance changed = change.apply(guidance);
    if (store != null) {
      store.guide(changed);
    }
    guidance = changed;
  }

  /** Returns all that a fit depends on, to see whether it has changed. */
  public synchronized List<Object> state() {
    return List.of(Set.copyOf(answered()), guidance);
  }

  /** Returns how many stored answers are about episodes that are gone. They stay in the store. */
  public int setAside() {
    return setAside;
  }
}
