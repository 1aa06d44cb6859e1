package dev.preflab.preferences.loop;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Sampling;
import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.rl.Spaces;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asks, takes answers and fits, within a budget. Any thread may call it, and a fit in progress
 * holds up no question or answer.
 */
public final class Learner {
  /** Strategies and trainers see at most this many clips, so a large pool costs no more. */
  public static final int MAX_CANDIDATES = 2048;

  /** A tiny pool runs out of new pairs; after this many draws, one is repeated. */
  private static final int DRAWS_FOR_A_NEW_PAIR = 100;

  private final Recipe recipe;
  private final Spaces spaces;
  private final int budget;
  private final Seeds seeds;
  private final Trainer trainer;
  private final Object fitLock = new Object();
  private final List<LogEntry> log = new ArrayList<>();
  private final List<Exchange> exchanges = new ArrayList<>();
  private List<Clip> pool;
  private List<Clip> candidates;
  private boolean poolMoves;
  private @Nullable Beliefs beliefs;
  private @Nullable RewardModel published;

  public Learner(Recipe recipe, Spaces spaces, List<Clip> pool, int budget, Seeds seeds) {
    recipe.checkBudget(budget);
    require(pool.size() >= 2, "a comparison needs two clips, but the data gives " + pool.size());
    this.recipe = recipe;
    this.spaces = spaces;
    this.budget = budget;
    this.seeds = seeds;
    this.trainer = recipe.trainer().apply(seeds.child("trainer"));
    this.pool = List.copyOf(pool);
    this.candidates = sampleCandidates();
  }

  /** Replaces the clips that can be asked about. Earlier questions keep theirs. */
  public synchronized void setPool(List<Clip> newPool) {
    pool = List.copyOf(newPool);
    poolMoves = true;
    candidates = sampleCandidates();
  }

  private List<Clip> sampleCandidates() {
    return Sampling.atMost(
        MAX_CANDIDATES, pool, seeds.child("candidates").child(exchanges.size()).random());
  }

  /**
   * Opens up to {@code wanted} questions: at least one, unless the budget is spent. They are random
   * at first, and whenever there is no model yet or the strategy has nothing to ask.
   */
  public synchronized List<Question> ask(int wanted) {
    List<Question> questions = askAhead(wanted);
    return questions.isEmpty() && wanted > 0 && asked() < budget ? askAtRandom(1) : questions;
  }

  /**
   * Opens questions that nobody is waiting for yet. Unlike {@link #ask}, it opens none while the
   * strategy has nothing to ask, as when a chain needs an answer before it can go on.
   */
  public synchronized List<Question> askAhead(int wanted) {
    int asked = exchanges.size();
    int count = Math.min(wanted, budget - asked);
    if (count <= 0) {
      return List.of();
    }
    int randomLeft = recipe.pacing().randomQuestions(budget) - asked;
    if (randomLeft > 0 || beliefs == null) {
      return askAtRandom(randomLeft > 0 ? Math.min(count, randomLeft) : count);
    }
    var situation =
        new Situation(
            candidates,
            exchanges(),
            beliefs,
            count,
            seeds.child("strategy").child(asked).random(),
            poolMoves);
    return recipe.strategy().propose(situation).stream().limit(count).map(this::open).toList();
  }

  private List<Question> askAtRandom(int count) {
    var asked = new AskedPairs(exchanges);
    List<Question> questions = new ArrayList<>();
    while (questions.size() < count) {
      RandomGenerator random = seeds.child("pairs").child(exchanges.size()).random();
      for (int draw = 1; ; draw++) {
        int first = random.nextInt(pool.size());
        int second = (first + 1 + random.nextInt(pool.size() - 1)) % pool.size();
        if (asked.add(pool.get(first), pool.get(second)) || draw == DRAWS_FOR_A_NEW_PAIR) {
          questions.add(open(new Proposal(pool.get(first), pool.get(second), Proposal.RANDOM)));
          break;
        }
      }
    }
    return questions;
  }

  private Question open(Proposal proposal) {
    var question =
        new Question(exchanges.size(), proposal.first(), proposal.second(), proposal.note());
    apply(new LogEntry.Asked(question));
    return question;
  }

  public void answer(int id, Choice choice) {
    apply(new LogEntry.Answered(id, choice));
  }

  /** Appends an event. Applying a stored log in order restores the learner, up to its next fit. */
  public synchronized void apply(LogEntry entry) {
    switch (entry) {
      case LogEntry.Asked(Question question) -> {
        if (question.id() != exchanges.size()) {
          throw new IllegalArgumentException("question " + question.id() + " is out of order");
        }
        exchanges.add(new Exchange(question, null));
      }
      case LogEntry.Answered(int id, Choice choice) ->
          exchanges.set(id, new Exchange(exchanges.get(id).question(), choice));
      case LogEntry.Retracted(int id) ->
          exchanges.set(id, new Exchange(exchanges.get(id).question(), null));
    }
    log.add(entry);
  }

  /** Trains on the answers so far, and publishes the model that later questions use. */
  public RewardModel fit() {
    synchronized (fitLock) {
      TrainingSet data = trainingSet();
      require(
          !data.preferences().isEmpty(),
          "there is nothing to learn from: every question is open or was skipped");
      RewardModel model = trainer.fit(data);
      RewardModel rivals = trainer.rivals(model);
      synchronized (this) {
        published = model;
        beliefs = new Beliefs(rivals);
        candidates = sampleCandidates();
      }
      return model;
    }
  }

  /** Returns what a fit would train on now. */
  public synchronized TrainingSet trainingSet() {
    return new TrainingSet(
        spaces,
        Stream.concat(answers().stream(), recipe.strategy().derive(exchanges()).stream()).toList(),
        candidates);
  }

  /** Returns the preferences that the teacher gave, without derived ones. */
  public synchronized List<Preference> answers() {
    return exchanges.stream().flatMap(exchange -> exchange.preference().stream()).toList();
  }

  public synchronized List<Exchange> exchanges() {
    return List.copyOf(exchanges);
  }

  public synchronized List<LogEntry> log() {
    return List.copyOf(log);
  }

  public synchronized Optional<RewardModel> model() {
    return Optional.ofNullable(published);
  }

  /** Returns how many questions count against the budget, open ones included. */
  public synchronized int asked() {
    return exchanges.size();
  }

  public int budget() {
    return budget;
  }

  public Recipe recipe() {
    return recipe;
  }

  public long pairsTrained() {
    return trainer.pairsTrained();
  }
}
