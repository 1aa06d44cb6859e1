package dev.preflab.experiments.online;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Progress;
import dev.preflab.experiments.report.Report;
import dev.preflab.labelling.desk.Desk;
import dev.preflab.labelling.server.PageContent;
import dev.preflab.labelling.server.PageServer;
import dev.preflab.labelling.store.EpisodeIndex;
import dev.preflab.labelling.views.ClipViews;
import dev.preflab.labelling.views.ImageViews;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.Learner;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.rl.ppo.RewardSource;
import dev.preflab.tasks.Tasks;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A run that people teach. The policy trains on this thread, the reward is refitted on another, and
 * questions are made on a third, so that none waits for an answer.
 */
final class HumanTeaching {
  private static final long NANOS_BETWEEN_CHECKPOINTS = 10_000_000_000L;
  private static final long NANOS_BETWEEN_LOOKS = 20_000_000;

  private final OnlineSpec spec;
  private final Trainee trainee;
  private final ClipOrigins origins;
  private final TeachFolder folder;
  private final EpisodeIndex index = new EpisodeIndex();
  private final int opening;
  private final List<Clip> untrained;
  private final LabelSchedule schedule;
  private final Learner learner;
  private RecentClips recent;

  private HumanTeaching(
      OnlineSpec spec,
      Trainee trainee,
      ClipOrigins origins,
      TeachFolder folder,
      @Nullable Checkpoint saved) {
    this.spec = spec;
    this.trainee = trainee;
    this.origins = origins;
    this.folder = folder;
    opening = saved == null ? folder.keep(trainee.newClips()) : saved.rounds().getFirst().batch();
    untrained = folder.clips(opening);
    untrained.forEach(this::index);
    IntStream.range(opening + 1, folder.batches())
        .forEach(batch -> folder.clips(batch).forEach(this::index));

    schedule =
        saved != null && saved.schedule().fits(spec)
            ? saved.schedule()
            : LabelSchedule.from(
                trainee.steps(),
                Math.max(spec.firstQuestions(), folder.store().answers().size()),
                spec);
    learner = spec.newLearner(untrained, origins);
    recent = RecentClips.none(spec).plus(untrained);
  }

  /**
   * Serves the page until the budget is answered and the steps are taken, or until it is stopped.
   */
  static Taught run(
      OnlineSpec spec,
      ClipOrigins origins,
      TeachFolder folder,
      String instructions,
      Audience audience,
      Progress progress) {
    Checkpoint saved = folder.last().orElse(null);
    try (var trainee = new Trainee(spec, origins, saved == null ? null : saved.trainee())) {
      var teaching = new HumanTeaching(spec, trainee, origins, folder, saved);
      teaching.save();
      try {
        teaching.serve(instructions, audience, progress);
      } catch (BadInputException e) {
        throw new BadInputException(
            e.getMessage() + ". Any labels are kept, and --out " + folder.path() + " resumes", e);
      }
      teaching.save();
      return new Taught(
          trainee.evaluate(),
          trainee.steps(),
          teaching.learner,
          origins,
          trainee.hasBeenRewarded() || !spec.mayLackReward(),
          null);
    }
  }

  private void serve(String instructions, Audience audience, Progress progress) {
    try (var films = new Films(spec.policy().problem().test(), origins, audience.notices())) {
      ClipViews views = ImageViews.around(films, spec.spaces());
      var view = new LiveView(learner, films, views, untrained);
      view.trained(trainee, recent.clips());
      var content =
          new PageContent(
              spec.policy().task(),
              instructions,
              spec.spaces(),
              Report.resource(Tasks.SCENES_SCRIPT),
              views,
              view::content);
      var fitter = new LiveFitter(learner, spec.teach().fits(), view::fitted);
      var questions =
          new LiveQuestions(
              learner,
              schedule,
              fitter,
              clip -> {
                archive(clip);
                films.draw(clip);
              });
      questions.reach(trainee.steps());
      String token = folder.store().token();
      try (fitter;
          var desk =
              new Desk(
                  folder.store(), index, learner, questions, spec.policy().seeds().child("desk"));
          var server = new PageServer(audience.address(), token, desk, content)) {
        fitter.start();
        audience
            .listening()
            .accept(new Audience.Page(server.url(), token, folder.path().toString()));
        train(
            fitter,
            audience,
            () -> {
              questions.reach(trainee.steps());
              view.trained(trainee, recent.clips());
              report(fitter, progress);
            });
      }
      fitter.check();
    }
  }

  private void train(LiveFitter fitter, Audience audience, Runnable afterIteration) {
    long lastStretch = Math.max(1, Math.round(LabelSchedule.LAST_STRETCH * spec.policy().steps()));
    long end = Long.MAX_VALUE;
    long savedAt = System.nanoTime();
    RewardModel model = null;
    RewardSource reward = null;
    while (trainee.steps() < end && !audience.stopped().getAsBoolean()) {
      fitter.check();
      boolean complete = fitter.answersFitted() >= spec.budget();
      end =
          complete
              ? Math.min(end, Math.max(spec.policy().steps(), trainee.steps() + lastStretch))
              : Long.MAX_VALUE;
      RewardModel latest = learner.model().orElse(null);
      if (latest == null) {
        require(
            !complete,
            "there is nothing to learn from: every question was skipped; raise --budget");
        LockSupport.parkNanos(NANOS_BETWEEN_LOOKS);
        continue;
      }
      if (reward == null || !latest.equals(model)) {
        model = latest;
        reward = recent.standardised(latest);
      }
      trainee.train(reward);
      takeInClips();
      afterIteration.run();
      if (System.nanoTime() - savedAt > NANOS_BETWEEN_CHECKPOINTS) {
        save();
        savedAt = System.nanoTime();
      }
    }
  }

  private void takeInClips() {
    recent = recent.plus(trainee.newClips());
    if (learner.asked() >= spec.firstQuestions()) {
      learner.setPool(recent.clips());
    }
  }

  private void report(LiveFitter fitter, Progress progress) {
    if (fitter.answersFitted() < spec.budget()) {
      progress.report("Answers", fitter.answersFitted(), spec.budget());
    } else if (trainee.steps() < spec.policy().steps()) {
      progress.report("Policy", trainee.steps(), spec.policy().steps());
    }
  }

  /** Stores a clip before any question about it, since nothing could play it again. */
  private void archive(Clip clip) {
    if (index.nameOfKey(origins.key(clip)).isEmpty()) {
      folder.keep(List.of(clip));
    }
    index(clip);
  }

  private void index(Clip clip) {
    index.add(origins.key(clip), origins.name(clip), clip.episode());
  }

  private void save() {
    folder.save(
        new Checkpoint(
            trainee.state(), schedule, 0, List.of(new Checkpoint.Round(opening, List.of(), 0)), 0));
  }
}
