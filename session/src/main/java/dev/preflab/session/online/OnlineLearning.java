package dev.preflab.session.online;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.core.Figures;
import dev.preflab.core.Progress;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Comparisons;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.loop.Proposal;
import dev.preflab.preferences.loop.Question;
import dev.preflab.preferences.loop.Teacher;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.preferences.model.RewardScale;
import dev.preflab.preferences.teachers.SimulatedTeacher;
import dev.preflab.session.Fitter;
import dev.preflab.session.Schedule;
import dev.preflab.session.Session;
import dev.preflab.session.log.AnswerLog;
import dev.preflab.session.policy.TrainedPolicy;
import dev.preflab.session.source.Identity;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.jspecify.annotations.Nullable;

/**
 * Learning while the policy trains (Christiano et al., 2017). The policy first explores, and a
 * teacher compares its clips. From then on the policy trains on the latest reward, and rounds of
 * questions about its recent clips correct that reward.
 *
 * <p>A teacher in code answers at fixed step counts, so the result depends on the seed alone, even
 * across a stop. People answer in their own time, and the reward is fitted in the background.
 */
public final class OnlineLearning implements AutoCloseable {
  static final String SIMULATED_RATER = "simulated";
  private static final long NANOS_BETWEEN_CHECKPOINTS = 10_000_000_000L;
  private static final long NANOS_BETWEEN_LOOKS = 20_000_000;

  /** Two rewards whose returns correlate less than this ask for different policies. */
  private static final double LEAST_LIKENESS = 0.6;

  /**
   * Over this last share of the steps the learning rate falls to 0, so that no late update spoils
   * the policy.
   */
  private static final double SETTLING = 0.2;

  private final OnlineSpec spec;
  private final @Nullable TeachFolder folder;
  private final ClipOrigins origins = new ClipOrigins();
  private final Trainee trainee;
  private final PolicyClips clips;
  private final Session session;
  private final List<Checkpoint.Round> rounds = new ArrayList<>();
  private final List<Clip> untrained;
  private final Milestones milestones = new Milestones();
  private final List<String> notes = new ArrayList<>();
  private int roundsDone;
  private long end;
  private long savedAt = System.nanoTime();
  private @Nullable RewardModel trainedOn;

  /** Starts a run, or goes on with the one in the folder. Without a folder, nothing is kept. */
  public OnlineLearning(OnlineSpec spec, @Nullable TeachFolder folder, Progress progress) {
    this.spec = spec;
    this.folder = folder;
    Checkpoint saved = folder == null ? null : folder.checkpoint().orElse(null);
    trainee = new Trainee(spec, origins, saved, folder == null ? null : folder.folder().path());
    end = spec.policy().steps();
    if (spec.budget() > 0) {
      trainee.learnFrom((steps, rewards) -> Arrays.fill(rewards, 0, steps.count(), 0));
    }
    try {
      clips =
          new PolicyClips(
              spec.policy().task(),
              spec.teach(),
              trainee.spaces(),
              origins,
              folder == null ? null : folder.folder().path(),
              spec.asksPeople());
      clips.follow(trainee.steps(), trainee.stepsPerSecond());
      List<List<Clip>> batches = saved == null ? List.of() : clips.restore();
      untrained =
          saved == null || saved.rounds().isEmpty()
              ? trainee.newClips()
              : batches.get(saved.rounds().getFirst().batch());
      clips.add(untrained);
      milestones.add(0, untrained);
      if (spec.asksPeople() && !untrained.stream().allMatch(spec.teach()::fits)) {
        clips.add(trainee.playApart());
      }
      List<Feedback> earlier =
          spec.earlier().load(folder == null ? null : folder.folder().path(), clips, notes::add);
      AnswerLog log =
          folder == null
              ? AnswerLog.of(earlier)
              : folder
                  .store()
                  .log(
                      clips,
                      spec.budget(),
                      spec.recipe(origins).kind(),
                      spec.teach()::fits,
                      earlier);
      session =
          new Session(
              spec.recipe(origins),
              clips,
              log,
              spec.schedule(trainee.steps(), spec.firstQuestions()),
              spec.policy().seeds().child("learner"));
      if (saved == null) {
        rounds.add(new Checkpoint.Round(clips.archive(untrained), 0, 0));
        save();
      } else {
        restore(saved, batches, progress);
      }
    } catch (RuntimeException e) {
      trainee.close();
      throw e;
    }
  }

  /** Runs to the end with the simulated teacher of the settings. */
  public Taught simulate(Progress progress) {
    require(
        spec.budget() == 0
            || session.log().asked() > 0
            || trainee.hasBeenRewarded()
            || !spec.policy().problem().mayLackReward(),
        "%s gave no reward in its first %s steps, and a simulated teacher answers from that; use --teacher human"
            .formatted(spec.policy().task(), Figures.count(trainee.steps())));
    var teacher =
        new SimulatedTeacher(
            requireNonNull(spec.teacher()),
            origins::trueRewards,
            spec.policy().seeds().child("teacher"));
    train(teacher, teacher::see, progress);
    return finish(
        true,
        teacher.countWrong(
            Comparisons.of(
                session.log().answered().stream()
                    .flatMap(exchange -> exchange.feedback().stream())
                    .toList())));
  }

  /** Runs to the end with a caller's own teacher. */
  public Taught learnFrom(Teacher teacher, Progress progress) {
    train(teacher, _ -> {}, progress);
    return finish(false, null);
  }

  private void train(Teacher teacher, Consumer<List<Clip>> onNewClips, Progress progress) {
    if (spec.budget() > 0 && rounds.getLast().asked() == 0) {
      onNewClips.accept(clips.clips());
      ask(teacher, session.schedule().askedAfter(0), rounds.removeLast().batch());
    }
    while (true) {
      // A round comes before the iteration that would pass it, so the last one is trained on too.
      while (roundsDone
          < session.schedule().roundsDueBy(trainee.steps() + trainee.stepsPerIteration())) {
        int batch = clips.archive(takeInClips());
        onNewClips.accept(clips.clips());
        ask(teacher, session.schedule().askedAfter(++roundsDone), batch);
      }
      if (trainee.steps() >= end) {
        break;
      }
      advance();
      progress.report(
          "Teaching", Math.min(trainee.steps(), spec.policy().steps()), spec.policy().steps());
      if (spec.budget() == 0) {
        saveNowAndThen();
      }
    }
    if (spec.budget() > 0) {
      require(
          session.model().isPresent(),
          "there is nothing to learn from: the teacher skipped every question");
      rounds.add(new Checkpoint.Round(clips.archive(takeInClips()), session.log().asked(), 0));
    }
  }

  /** One round: asks until this many questions were asked in all, and fits. */
  private void ask(Teacher teacher, int total, int batch) {
    for (Optional<Question> next = session.next(total);
        next.isPresent();
        next = session.next(total)) {
      session.answer(next.get(), SIMULATED_RATER, teacher);
    }
    int asked = session.log().asked();
    fit(
        new Checkpoint.Round(
            batch,
            asked,
            asked > session.fitted().size() || session.model().isEmpty()
                ? spec.teach().fits()
                : 0));
    session.model().ifPresent(this::trainOn);
    end = Math.max(end, trainee.steps() + 1);
    save();
  }

  private void fit(Checkpoint.Round round) {
    for (int fit = 0; fit < round.fits(); fit++) {
      session.fit(session.log().exchanges().subList(0, round.asked()));
    }
    rounds.add(round);
  }

  /** Runs until the budget is answered and the steps are taken, or until the people stop it. */
  public Taught learnFrom(People people, Progress progress) {
    long lastStretch = Math.max(1, Math.round(Schedule.LAST_STRETCH * spec.policy().steps()));
    end = Long.MAX_VALUE;
    try (var fitter =
            new Fitter(session.log()::state, () -> catchUp(people), Duration.ZERO, () -> false);
        people) {
      while (trainee.steps() < end && !people.wantToStop()) {
        fitter.check();
        int answers = session.fitted().size();
        end =
            answers < spec.budget()
                ? Long.MAX_VALUE
                : Math.min(end, Math.max(spec.policy().steps(), trainee.steps() + lastStretch));
        RewardModel model = session.model().orElse(null);
        if (model == null) {
          require(
              answers < spec.budget(),
              "there is nothing to learn from: every question was skipped; raise --budget");
          LockSupport.parkNanos(NANOS_BETWEEN_LOOKS);
          continue;
        }
        if (!model.equals(trainedOn)) {
          trainOn(model);
        }
        advance();
        List<Clip> _ = takeInClips();
        if (answers < spec.budget()) {
          progress.report("Answers", answers, spec.budget());
        } else if (trainee.steps() < spec.policy().steps()) {
          progress.report("Policy", trainee.steps(), spec.policy().steps());
        }
        saveNowAndThen();
      }
    }
    return finish(false, null);
  }

  private void catchUp(People people) {
    session.catchUp(spec.teach().fits());
    people.fitted();
  }

  /**
   * From now on the policy gets this reward. If it is much unlike the last, what was learned on
   * that would only be in the way.
   */
  private void trainOn(RewardModel model) {
    boolean alike = trainedOn != null && likeness(trainedOn, model) > LEAST_LIKENESS;

    pay(model);
    if (!alike) {
      trainee.startAgain();
    }
  }

  private void pay(RewardModel model) {
    trainedOn = model;
    trainee.learnFrom(RewardScale.of(model, clips.clips()).standardise(model.evaluator()));
  }

  /**
   * Returns the correlation of two rewards' returns, on the recent clips and on those that were
   * asked about.
   */
  private double likeness(RewardModel one, RewardModel other) {
    List<Clip> seen =
        Stream.concat(clips.clips().stream(), Exchange.clipsOf(session.fitted()).stream()).toList();
    double correlation =
        new PearsonsCorrelation()
            .correlation(one.evaluator().returns(seen), other.evaluator().returns(seen));
    return Double.isNaN(correlation) ? 1 : correlation;
  }

  private void advance() {
    trainee.slowTo(Math.min(1, (end - trainee.steps()) / (SETTLING * spec.policy().steps())));
    trainee.train();
    clips.follow(trainee.steps(), trainee.stepsPerSecond());
  }

  private List<Clip> takeInClips() {
    List<Clip> played = trainee.newClips();
    clips.add(played);
    milestones.add(trainee.steps(), played);
    return played;
  }

  private Taught finish(boolean rewarded, @Nullable Integer wrongAnswers) {
    save();
    TrainedPolicy policy = trainee.evaluate();
    boolean hasTrueReward =
        rewarded
            || trainee.hasBeenRewarded()
            || !spec.policy().problem().mayLackReward()
            || policy.evaluation().recorded().stream()
                .anyMatch(episode -> episode.trueReturn() != 0);
    if (!hasTrueReward) {
      clips.withoutRewards();
    }
    List<Exchange> answered = session.log().answered();
    return new Taught(
        policy,
        trainee.steps(),
        session.reward().orElse(null),
        hasTrueReward,
        answered.size(),
        wrongAnswers,
        (double) origins.distinctSteps(Exchange.clipsOf(answered)) / trainee.steps(),
        session.model().map(milestones::meanReturns).orElse(Map.of()));
  }

  private void saveNowAndThen() {
    if (System.nanoTime() - savedAt > NANOS_BETWEEN_CHECKPOINTS) {
      save();
    }
  }

  private void save() {
    if (folder != null) {
      folder.save(
          new Checkpoint(
              trainee.spaces(),
              trainee.state(),
              session.schedule(),
              roundsDone,
              List.copyOf(rounds),
              List.of()));
    }
    savedAt = System.nanoTime();
  }

  private void restore(Checkpoint saved, List<List<Clip>> batches, Progress progress) {
    AnswerLog log = session.log();
    for (Checkpoint.Answered old : saved.unlogged().stream().skip(log.answered().size()).toList()) {
      Question question =
          log.firstOpen()
              .orElseGet(
                  () ->
                      log.open(
                              List.of(
                                  new Proposal(clip(old.first()), clip(old.second()), old.note())))
                          .getFirst());
      log.answer(question.id(), SIMULATED_RATER, old.choice(), "");
    }
    session.reschedule(saved.schedule());
    for (Checkpoint.Round round : saved.rounds()) {
      clips.add(rounds.isEmpty() ? List.of() : batches.get(round.batch()));
      fit(round);
      progress.report("Resuming", rounds.size(), saved.rounds().size());
    }
    session.model().ifPresent(this::pay);
    if (saved.schedule().steps() == spec.policy().steps()
        && saved.schedule().budget() == spec.budget()) {
      roundsDone = saved.roundsDone();
    } else {
      int asked =
          spec.asksPeople() ? Math.max(spec.firstQuestions(), log.answered().size()) : log.asked();
      session.reschedule(spec.schedule(trainee.steps(), asked));
    }
  }

  private Clip clip(String key) {
    return Clip.whole(clips.find(new Identity(key, "", Map.of())).orElseThrow());
  }

  public Session session() {
    return session;
  }

  /** Returns what the user should know of the earlier answers. */
  public List<String> notes() {
    return List.copyOf(notes);
  }

  public PolicyClips clips() {
    return clips;
  }

  /** Returns the clips of the untrained policy. */
  public List<Clip> untrained() {
    return untrained;
  }

  @Override
  public void close() {
    trainee.close();
  }
}
