package dev.preflab.session;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Names;
import dev.preflab.core.Progress;
import dev.preflab.core.Sampling;
import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Answer;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Comparisons;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.explanations.Posterior;
import dev.preflab.preferences.loop.AskedPairs;
import dev.preflab.preferences.loop.Beliefs;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.loop.Guidance;
import dev.preflab.preferences.loop.Proposal;
import dev.preflab.preferences.loop.Question;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.loop.Situation;
import dev.preflab.preferences.loop.Teacher;
import dev.preflab.preferences.loop.Trainer;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.InputEncoding;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.preferences.probes.Exploit;
import dev.preflab.preferences.probes.Probe;
import dev.preflab.preferences.robust.ClipChoice;
import dev.preflab.preferences.robust.EitherTrainer;
import dev.preflab.session.log.AnswerLog;
import dev.preflab.session.reward.LearnedReward;
import dev.preflab.session.source.ClipSource;
import dev.preflab.storage.Evidence;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asks, takes answers, undoes them and fits, within a budget. Any thread may call it, and a fit in
 * progress holds up no question or answer.
 */
public final class Session {
  /** Strategies and trainers see at most this many clips, so a large pool costs no more. */
  public static final int MAX_CANDIDATES = 2048;

  /** A tiny pool runs out of new pairs; after this many draws, one is repeated. */
  private static final int DRAWS_FOR_A_NEW_PAIR = 100;

  /** What a fit leaves: the reward, and the members whose disagreement chooses questions. */
  private record Fit(
      RewardModel model,
      Beliefs beliefs,
      List<Feedback> answers,
      Guidance guidance,
      ProbeQuestions probes) {}

  private final Recipe recipe;
  private final ClipSource source;
  private final AnswerLog log;
  private final Seeds seeds;
  private final Object fitting = new Object();
  private volatile Schedule schedule;
  private volatile List<Exchange> fitted = List.of();
  private volatile @Nullable Fit latest;
  private Trainer trainer;
  private List<Clip> pool;
  private volatile List<Clip> candidates = List.of();

  public Session(Recipe recipe, ClipSource source, AnswerLog log, Schedule schedule, Seeds seeds) {
    this.recipe = recipe;
    this.source = source;
    this.log = log;
    this.schedule = schedule;
    this.seeds = seeds;
    trainer = freshTrainer();
    pool = source.clips();
    recipe.checkKind(source.spaces());
    require(
        pool.size() >= 2 || schedule.budget() == 0,
        "a comparison needs two clips, but the data gives " + pool.size());
    sampleCandidates(0);
  }

  /**
   * Returns how many questions may have been asked by now. People stay a round ahead, so that they
   * never wait. A script does wait, since it would spend the budget before anything was learned.
   */
  public int due(boolean scripted) {
    if (log.given().isEmpty()
        && log.answered().stream().allMatch(exchange -> exchange.answer() == Choice.SKIP)) {
      return schedule.budget();
    }
    int round = schedule.roundsDueBy(source.steps());
    return schedule.askedAfter(
        scripted ? Math.min(round, schedule.roundAfter(fitted.size())) : round + 1);
  }

  /**
   * Opens up to {@code wanted} questions: at least one, unless the budget is spent. They are random
   * at first, and whenever there is no model yet or the strategy has nothing to ask.
   */
  public synchronized List<Question> ask(int wanted) {
    List<Question> questions = askAhead(wanted);
    return questions.isEmpty() && wanted > 0 && log.asked() < schedule.budget()
        ? askAtRandom(1)
        : questions;
  }

  /**
   * Opens questions that nobody is waiting for yet. Unlike {@link #ask}, it opens none while the
   * strategy has nothing to ask, as when a chain needs an answer before it can go on.
   */
  public synchronized List<Question> askAhead(int wanted) {
    List<Exchange> exchanges = log.exchanges();
    int asked = exchanges.size();
    int count = Math.min(wanted, schedule.budget() - asked);
    if (count <= 0) {
      return List.of();
    }
    followSource(asked);
    Fit fit = latest;
    if (asked < schedule.fromAsked() || fit == null) {
      return askAtRandom(
          asked < schedule.fromAsked() ? Math.min(count, schedule.fromAsked() - asked) : count);
    }
    List<List<Clip>> probes = fit.probes.take(exchanges, count, recipe.kind().clips());
    if (!probes.isEmpty()) {
      return log.open(recipe.kind(), probes, ProbeQuestions.NOTE);
    }
    var situation =
        new Situation(
            candidates,
            exchanges,
            fit.beliefs,
            count,
            seeds.child("strategy").child(asked).random(),
            source.moves());
    return recipe.kind() == Question.Kind.PAIRS
        ? log.open(recipe.strategy().propose(situation).stream().limit(count).toList())
        : log.open(recipe.kind(), ClipChoice.of(recipe.kind(), situation), "");
  }

  private List<Question> askAtRandom(int count) {
    if (recipe.kind() != Question.Kind.PAIRS) {
      return log.open(
          recipe.kind(),
          ClipChoice.atRandom(
              recipe.kind(),
              pool,
              log.exchanges(),
              count,
              seeds.child("clips").child(log.asked()).random()),
          Proposal.RANDOM);
    }
    var asked = new AskedPairs(log.exchanges());
    List<Proposal> pairs = new ArrayList<>();
    while (pairs.size() < count) {
      RandomGenerator random = seeds.child("pairs").child(log.asked() + pairs.size()).random();
      for (int draw = 1; ; draw++) {
        int first = random.nextInt(pool.size());
        int second = (first + 1 + random.nextInt(pool.size() - 1)) % pool.size();
        if (asked.add(pool.get(first), pool.get(second)) || draw == DRAWS_FOR_A_NEW_PAIR) {
          pairs.add(new Proposal(pool.get(first), pool.get(second), Proposal.RANDOM));
          break;
        }
      }
    }
    return log.open(pairs);
  }

  /** Asks for a second opinion, unless the budget is spent. */
  public synchronized Optional<Question> repeat(Question earlier) {
    // A repeat is no step of the strategy's, and must not end the opening of random pairs.
    String note = earlier.note().equals(Proposal.RANDOM) ? Proposal.RANDOM : "";
    return log.asked() < schedule.budget()
        ? Optional.of(log.repeat(earlier, note))
        : Optional.empty();
  }

  /** Returns the first open question, after opening more if fewer than {@code total} were asked. */
  public Optional<Question> next(int total) {
    return log.firstOpen().or(() -> ask(total - log.asked()).stream().findFirst());
  }

  /** Stores an answer, with the column that decided it or "". */
  public void answer(int question, String rater, Answer answer, String because) {
    log.answer(question, rater, answer, because.isEmpty() ? "" : column(because));
  }

  /**
   * Returns the name of a column that a reward can read, or throws. A discrete action goes by
   * "action".
   */
  public String column(String name) {
    List<String> names = InputEncoding.raw(source.spaces()).names();
    return name.equals("action") && !names.contains(name)
        ? name
        : Names.find("column", name, names, same -> same);
  }

  /** Stores what a teacher says, under this name followed by its own. */
  public void answer(Question question, String rater, Teacher teacher) {
    answer(
        question.id(),
        rater + teacher.rater(question),
        teacher.respond(question),
        teacher.because(question));
  }

  /** Takes an answer back, which opens its question again. No later fit keeps a trace of it. */
  public void undo(int question, String rater) {
    log.answer(question, rater, null, "");
  }

  /** Trains on from the last fit, or afresh if that took in an answer which no longer stands. */
  public void fit() {
    fit(log.exchanges());
  }

  /** The same, as if only these questions had been asked. Replaying a run's fits restores it. */
  public void fit(List<Exchange> exchanges) {
    synchronized (fitting) {
      Fit last = latest;
      boolean ruledAnew =
          last != null
              && !last.guidance
                  .withReasons(List.of())
                  .equals(log.guidance().withReasons(List.of()));
      train(exchanges, ruledAnew || !Set.copyOf(exchanges).containsAll(fitted), Progress.NONE);
    }
  }

  /** Trains afresh and in full, so that the reward depends on nothing but the standing answers. */
  public void refit(Progress progress) {
    synchronized (fitting) {
      train(log.exchanges(), true, progress);
    }
  }

  /** Trains in full if there is no reward yet, and else goes on for so many fits. */
  public void catchUp(int fits) {
    if (latest == null) {
      refit(Progress.NONE);
    } else {
      IntStream.range(0, fits).forEach(_ -> fit());
    }
  }

  private void train(List<Exchange> exchanges, boolean afresh, Progress progress) {
    List<Feedback> answers = answers(exchanges);
    if (afresh) {
      trainer = freshTrainer();
    }
    if (answers.isEmpty()) {
      latest = null;
    } else {
      TrainingSet data = trainingSet(exchanges);
      RewardModel model = trainer.fit(data, afresh ? recipe.pacing().fits() : 1, progress);
      var beliefs = new Beliefs(trainer.rivals(model), model);
      sampleCandidates(exchanges.size());
      latest =
          new Fit(
              model,
              beliefs,
              answers,
              data.guidance(),
              new ProbeQuestions(exploits(model, beliefs, answers)));
    }
    fitted = exchanges.stream().filter(exchange -> exchange.answer() != null).toList();
  }

  private List<Exploit> exploits(RewardModel model, Beliefs rivals, List<Feedback> answers) {
    List<Clip> sought =
        recipe.strategy().allowsProbes() && log.asked() < schedule.budget()
            ? source.seek(model, seeds.child("probes").child(answers.size()).random())
            : List.of();
    return sought.isEmpty()
        ? List.of()
        : Exploit.among(
            sought.stream().map(clip -> new Probe(clip, true)).toList(),
            model,
            rivals,
            candidates,
            Comparisons.of(answers));
  }

  private Trainer freshTrainer() {
    return recipe.trainer().apply(seeds.child("trainer"));
  }

  private List<Feedback> answers(List<Exchange> exchanges) {
    return Stream.concat(
            log.given().stream(),
            exchanges.stream().flatMap(exchange -> exchange.feedback().stream()))
        .toList();
  }

  /** Returns what a fit would train on now, derived preferences included. */
  public TrainingSet trainingSet() {
    return trainingSet(log.exchanges());
  }

  private synchronized TrainingSet trainingSet(List<Exchange> exchanges) {
    followSource(exchanges.size());
    return new TrainingSet(
        source.spaces(),
        Stream.concat(answers(exchanges).stream(), recipe.strategy().derive(exchanges).stream())
            .toList(),
        candidates,
        log.guidance()
            .withReasons(
                Stream.concat(
                        log.guidance().reasons().stream(),
                        exchanges.stream().map(Exchange::because))
                    .filter(column -> !column.isEmpty())
                    .toList()));
  }

  /** The opening keeps to the first clips, so that the first reward knows an untrained policy. */
  private void followSource(int asked) {
    List<Clip> offered = source.clips();
    if (asked >= schedule.fromAsked() && !offered.equals(pool)) {
      pool = offered;
      sampleCandidates(asked);
    }
  }

  private synchronized void sampleCandidates(int asked) {
    candidates =
        Sampling.atMost(MAX_CANDIDATES, pool, seeds.child("candidates").child(asked).random());
  }

  public Optional<RewardModel> model() {
    return Optional.ofNullable(latest).map(Fit::model);
  }

  /** Returns the latest reward with what it was learned from, ready to be audited and saved. */
  public Optional<LearnedReward> reward() {
    return reward(null);
  }

  private Optional<LearnedReward> reward(@Nullable Posterior found) {
    return Optional.ofNullable(latest)
        .map(
            fit ->
                LearnedReward.of(
                    source,
                    fit.model,
                    new TrainingSet(
                        source.spaces(), fit.answers, trainingSet().pool(), fit.guidance),
                    found));
  }

  /** The same, where there has to be one, and no fit will follow. */
  public LearnedReward finalReward() {
    return reward(trainer instanceof EitherTrainer either ? either.fullSearch() : null)
        .orElseThrow(
            () ->
                new BadInputException(
                    "there is nothing to learn from: every question is open or was skipped"));
  }

  /** Returns what an audit needs of the answers so far. */
  public Evidence evidence() {
    return Evidence.of(trainingSet().with(answers(log.exchanges())), source::describe);
  }

  /** Returns the answered questions, skips included, that the latest fit has taken in. */
  public List<Exchange> fitted() {
    return fitted;
  }

  public AnswerLog log() {
    return log;
  }

  public ClipSource source() {
    return source;
  }

  public Recipe recipe() {
    return recipe;
  }

  public Schedule schedule() {
    return schedule;
  }

  /** Spreads the questions that are left in another way. */
  public void reschedule(Schedule other) {
    schedule = other;
  }

  public long pairsTrained() {
    return trainer.pairsTrained();
  }
}
