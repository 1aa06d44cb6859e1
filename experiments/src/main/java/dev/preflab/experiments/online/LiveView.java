package dev.preflab.experiments.online;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.preflab.labelling.review.Review;
import dev.preflab.labelling.review.Reviewer;
import dev.preflab.labelling.views.ClipView;
import dev.preflab.labelling.views.ClipViews;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.loop.Learner;
import dev.preflab.preferences.model.RewardModel;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** What the page says of the reward and of the policy. It shows no true reward. */
final class LiveView {
  private static final long NANOS_BETWEEN_FILMS = 5_000_000_000L;

  /** Their pictures are still in memory, so the best and worst clips come from these answers. */
  private static final int REVIEWED_ANSWERS = Films.KEPT / 8;

  /** The answer to {@code api/review}. */
  record Content(@JsonUnwrapped Review review, Training training) {}

  /**
   * How far the policy has come.
   *
   * @param beatsUntrained the share of pairs in which the learned reward prefers a recent clip to
   *     one of the untrained policy
   * @param clip what the policy did a moment ago
   */
  record Training(
      long steps,
      double stepsPerSecond,
      @Nullable Double beatsUntrained,
      @Nullable ClipView clip) {}

  private final Learner learner;
  private final Films films;
  private final ClipViews views;
  private final List<Clip> untrained;
  private final Reviewer steadiness;
  private volatile Review review = Review.NONE;
  private volatile List<Clip> recent;
  private volatile long steps;
  private volatile double stepsPerSecond;
  private volatile @Nullable Double beatsUntrained;
  private volatile @Nullable ClipView shown;
  private CompletableFuture<?> filming = CompletableFuture.completedFuture(null);
  private long filmedAt = System.nanoTime() - NANOS_BETWEEN_FILMS;

  LiveView(Learner learner, Films films, ClipViews views, List<Clip> untrained) {
    this.views = views;
    this.learner = learner;
    this.films = films;
    this.untrained = untrained;
    steadiness = new Reviewer(untrained, views);
    recent = untrained;
  }

  void trained(Trainee trainee, List<Clip> recentClips) {
    steps = trainee.steps();
    stepsPerSecond = trainee.stepsPerSecond();
    recent = recentClips;
  }

  void fitted(List<Exchange> answered) {
    RewardModel model = learner.model().orElse(null);
    if (model != null && !answered.isEmpty()) {
      List<Clip> seen =
          Taught.clipsOf(
              answered.subList(Math.max(0, answered.size() - REVIEWED_ANSWERS), answered.size()));
      Review latest = new Reviewer(seen, views).review(model, answered.size());
      review =
          new Review(
              latest.answers(),
              latest.findings(),
              latest.features(),
              steadiness.review(model, answered.size()).stability(),
              latest.best(),
              latest.worst(),
              null);
    }
  }

  /** Returns the view at once. The policy is only filmed while somebody looks. */
  synchronized Content content() {
    if (filming.isDone() && System.nanoTime() - filmedAt >= NANOS_BETWEEN_FILMS) {
      filmedAt = System.nanoTime();
      filming =
          CompletableFuture.runAsync(
              this::lookAtPolicy,
              work -> Thread.ofPlatform().daemon().name("preflab-film").start(work));
    }
    return new Content(review, new Training(steps, stepsPerSecond, beatsUntrained, shown));
  }

  private void lookAtPolicy() {
    List<Clip> clips = recent;
    films.draw(clips.getLast());
    shown = views.show(clips.getLast());
    learner
        .model()
        .ifPresent(
            model ->
                beatsUntrained =
                    winShare(
                        model.evaluator().returns(clips), model.evaluator().returns(untrained)));
  }

  private static double winShare(double[] ours, double[] theirs) {
    return DoubleStream.of(ours)
        .flatMap(own -> DoubleStream.of(theirs).map(other -> (1 + Math.signum(own - other)) / 2))
        .average()
        .orElseThrow();
  }
}
