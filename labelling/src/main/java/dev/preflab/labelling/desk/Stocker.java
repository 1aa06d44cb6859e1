package dev.preflab.labelling.desk;

import dev.preflab.core.Seeds;
import dev.preflab.labelling.store.EpisodeIndex;
import dev.preflab.labelling.store.LabelStore;
import dev.preflab.labelling.store.StoredQuestion;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.Learner;
import dev.preflab.preferences.loop.LogEntry;
import dev.preflab.preferences.loop.Proposal;
import dev.preflab.preferences.loop.Question;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The desk's own thread: it passes answers to the learner, and stores and shelves new questions.
 */
final class Stocker implements Runnable {
  /** How soon a fit that has ended, or a disk with room again, is noticed. */
  private static final long TICK_MILLIS = 20;

  private final LabelStore store;
  private final EpisodeIndex episodes;
  private final Learner learner;
  private final QuestionSource source;
  private final Board board;
  private final Seeds sides;

  /** Questions that the learner has opened, but that are not on disk yet. */
  private final List<Card> unsaved = new ArrayList<>();

  private int nextId;
  private volatile boolean stopped;
  private volatile @Nullable String problem;

  Stocker(
      LabelStore store,
      EpisodeIndex episodes,
      Learner learner,
      QuestionSource source,
      Board board,
      Seeds sides,
      int nextId) {
    this.store = store;
    this.episodes = episodes;
    this.learner = learner;
    this.source = source;
    this.board = board;
    this.sides = sides;
    this.nextId = nextId;
  }

  @Override
  public void run() {
    try {
      while (!stopped) {
        Board.News news = board.news(TICK_MILLIS);
        try {
          restock(news);
          problem = null;
        } catch (RuntimeException e) {
          problem = Objects.requireNonNullElse(e.getMessage(), e.toString());
        }
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private void restock(Board.News news) {
    news.entries().forEach(learner::apply);
    if (unsaved.isEmpty()) {
      news.toRepeat().filter(_ -> learner.asked() < learner.budget()).ifPresent(this::repeat);
      source.open(news.demand()).forEach(question -> draft(question, null));
    }
    if (!unsaved.isEmpty()) {
      shelve();
    }
    if (!news.holds().isEmpty()) {
      store.hold(news.holds());
    }
  }

  private void repeat(Card original) {
    Question first = original.question;
    // A repeat is no step of the strategy's, and must not end the opening of random pairs.
    String note = first.note().equals(Proposal.RANDOM) ? Proposal.RANDOM : "";
    var again = new Question(learner.asked(), first.first(), first.second(), note);
    learner.apply(new LogEntry.Asked(again));
    draft(again, original);
  }

  private void draft(Question question, @Nullable Card original) {
    unsaved.add(new Card(nextId, question, sides.child(nextId).random().nextBoolean(), original));
    nextId++;
  }

  /** A question is stored before anyone sees it, so its id means the same after any crash. */
  private void shelve() {
    Map<String, String> names = new HashMap<>();
    List<StoredQuestion> questions = new ArrayList<>();
    for (Card card : unsaved) {
      Pair shown = card.shown();
      for (Clip clip : List.of(shown.first(), shown.second())) {
        source.prepare(clip);
        names.put(episodes.stored(clip).episodeKey(), episodes.name(clip.episode()));
      }
      questions.add(
          new StoredQuestion(
              card.id,
              episodes.stored(shown.first()),
              episodes.stored(shown.second()),
              card.swapped,
              card.question.note(),
              card.original == null ? null : card.original.id));
    }
    store.add(questions, names);
    unsaved.forEach(board::add);
    unsaved.clear();
  }

  @Nullable String problem() {
    return problem;
  }

  void stop() {
    stopped = true;
    board.signal();
  }
}
