package dev.preflab.experiments.online;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.core.Figures;
import dev.preflab.core.Progress;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.EpochSchedule;
import dev.preflab.preferences.loop.Learner;
import dev.preflab.preferences.loop.LogEntry;
import dev.preflab.preferences.loop.Question;
import dev.preflab.preferences.teachers.SimulatedTeacher;
import dev.preflab.preferences.teachers.TeacherPreset;
import dev.preflab.rl.ppo.RewardSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A run without people. The teacher answers at fixed step counts, so the result depends on the seed
 * alone, even across a stop.
 */
final class SimulatedTeaching {
  private final OnlineSpec spec;
  private final Trainee trainee;
  private final ClipOrigins origins;
  private final Journal journal;
  private final SimulatedTeacher teacher;
  private final List<Checkpoint.Round> rounds = new ArrayList<>();
  private RecentClips recent;
  private @Nullable Learner learner;
  private RewardSource reward;
  private LabelSchedule schedule;
  private int roundsDone;
  private int earlierWrongAnswers;

  private SimulatedTeaching(
      OnlineSpec spec, Trainee trainee, ClipOrigins origins, Journal journal) {
    this.spec = spec;
    this.trainee = trainee;
    this.origins = origins;
    this.journal = journal;
    OnlineSpec.Lesson lesson = spec.lesson();
    teacher =
        new SimulatedTeacher(
            lesson == null ? TeacherPreset.ORACLE.defaults() : requireNonNull(lesson.teacher()),
            origins::trueRewards,
            spec.policy().seeds().child("teacher"));
    recent = RecentClips.none(spec);
    reward = lesson == null ? RewardSource.TRUE : (_, rewards) -> Arrays.fill(rewards, 0);
    schedule = LabelSchedule.from(trainee.steps(), spec.firstQuestions(), spec);
  }

  static Taught run(OnlineSpec spec, ClipOrigins origins, Journal journal, Progress progress) {
    Optional<Checkpoint> saved = journal.last();
    try (var trainee = new Trainee(spec, origins, saved.map(Checkpoint::trainee).orElse(null))) {
      var teaching = new SimulatedTeaching(spec, trainee, origins, journal);
      saved.ifPresentOrElse(checkpoint -> teaching.restore(checkpoint, progress), teaching::open);
      return teaching.finish(progress);
    }
  }

  private void open() {
    if (spec.lesson() != null) {
      require(
          trainee.hasBeenRewarded() || !spec.mayLackReward(),
          "%s gave no reward in its first %s steps, and a simulated teacher answers from that; use --teacher human"
              .formatted(spec.policy().task(), Figures.count(trainee.steps())));
      teach(spec.firstQuestions());
    }
    save();
  }

  private Taught finish(Progress progress) {
    long total = spec.policy().steps();
    int stride = spec.policy().ppo().stepsPerIteration();
    boolean untrainedOnReward = trainee.state().ppo().iterations() == 0;
    while (true) {
      // A round comes before the iteration that would pass it, so the last one is trained on too.
      while (roundsDone < schedule.roundsDueBy(trainee.steps() + stride)) {
        teach(schedule.askedAfter(++roundsDone));
        save();
        untrainedOnReward = true;
      }
      if (trainee.steps() >= total && !untrainedOnReward) {
        break;
      }
      trainee.train(reward);
      untrainedOnReward = false;
      progress.report("Teaching", Math.min(trainee.steps(), total), total);
      if (spec.lesson() == null && trainee.steps() % (50L * stride) == 0) {
        save();
      }
    }
    require(
        learner == null || learner.model().isPresent(),
        "there is nothing to learn from: the teacher skipped every question");
    if (learner != null) {
      teach(learner.asked());
    }
    save();
    return new Taught(trainee.evaluate(), trainee.steps(), learner, origins, true, wrongAnswers());
  }

  /** One round: takes in the new clips, asks until this many were asked in all, and refits. */
  private void teach(int total) {
    List<Clip> clips = trainee.newClips();
    Learner asking = show(clips);
    int before = asking.asked();
    EpochSchedule.askUpTo(total, asking, teacher);
    int fits = asking.asked() > before ? spec.teach().fits() : 0;
    fit(asking, fits);
    List<Checkpoint.Answered> questions =
        asking.exchanges().stream()
            .skip(before)
            .map(
                done ->
                    new Checkpoint.Answered(
                        origins.key(done.question().first()),
                        origins.key(done.question().second()),
                        done.question().note(),
                        requireNonNull(done.choice())))
            .toList();
    rounds.add(new Checkpoint.Round(journal.keep(clips), questions, fits));
  }

  private Learner show(List<Clip> clips) {
    recent = recent.plus(clips);
    if (learner == null) {
      learner = spec.newLearner(recent.clips(), origins);
    }
    learner.setPool(recent.clips());
    teacher.see(recent.clips());
    return learner;
  }

  private void fit(Learner fitting, int fits) {
    for (int fit = 0; fit < fits && !fitting.answers().isEmpty(); fit++) {
      fitting.fit();
    }
    fitting.model().ifPresent(model -> reward = recent.standardised(model));
  }

  private void save() {
    journal.save(
        new Checkpoint(trainee.state(), schedule, roundsDone, List.copyOf(rounds), wrongAnswers()));
  }

  private int wrongAnswers() {
    return earlierWrongAnswers + teacher.wrongAnswers();
  }

  private void restore(Checkpoint saved, Progress progress) {
    for (Checkpoint.Round round : saved.rounds()) {
      Learner restored = show(journal.clips(round.batch()));
      Map<String, Clip> byKey = new HashMap<>();
      recent.clips().forEach(clip -> byKey.put(origins.key(clip), clip));
      // A chain may go back to clips that have left the pool.
      Taught.clipsOf(restored.exchanges()).forEach(clip -> byKey.put(origins.key(clip), clip));
      for (Checkpoint.Answered done : round.questions()) {
        var question =
            new Question(
                restored.asked(),
                requireNonNull(byKey.get(done.first())),
                requireNonNull(byKey.get(done.second())),
                done.note());
        restored.apply(new LogEntry.Asked(question));
        restored.answer(question.id(), done.choice());
      }
      fit(restored, round.fits());
      rounds.add(round);
      progress.report("Resuming", rounds.size(), saved.rounds().size());
    }
    earlierWrongAnswers = saved.wrongAnswers();
    if (saved.schedule().fits(spec)) {
      schedule = saved.schedule();
      roundsDone = saved.roundsDone();
    } else {
      schedule = LabelSchedule.from(trainee.steps(), learner == null ? 0 : learner.asked(), spec);
    }
  }
}
