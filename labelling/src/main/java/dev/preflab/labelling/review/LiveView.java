package dev.preflab.labelling.review;

import dev.preflab.labelling.views.ClipView;
import dev.preflab.labelling.views.ClipViews;
import dev.preflab.labelling.views.Films;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.session.Session;
import dev.preflab.session.online.PolicyClips;
import dev.preflab.session.reward.Advice;
import dev.preflab.session.reward.SavedAudit;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** What the page says of the reward and of the policy. It shows no true reward. */
public final class LiveView {
  private static final long NANOS_BETWEEN_FILMS = 5_000_000_000L;

  /** Their pictures are still in memory, so the best and worst clips come from these answers. */
  private static final int REVIEWED_ANSWERS = Films.KEPT / 8;

  /**
   * How far the policy has come.
   *
   * @param beatsUntrained the share of pairs in which the learned reward prefers a recent clip to
   *     one of the untrained policy
   * @param clip what the policy did a moment ago
   */
  public record Training(
      long steps,
      double stepsPerSecond,
      @Nullable Double beatsUntrained,
      @Nullable ClipView clip) {}

  private record Audited(SavedAudit audit, Advice advice, int labels) {}

  private final Session session;
  private final PolicyClips clips;
  private final ClipViews views;
  private final List<Clip> untrained;
  private final Reviewer steadiness;
  private volatile Review review = Review.NONE;

  private volatile @Nullable Audited audited;
  private volatile @Nullable Double beatsUntrained;
  private volatile @Nullable ClipView shown;
  private CompletableFuture<?> filming = CompletableFuture.completedFuture(null);
  private long filmedAt = System.nanoTime() - NANOS_BETWEEN_FILMS;

  public LiveView(Session session, PolicyClips clips, List<Clip> untrained, ClipViews views) {
    this.views = views;
    this.session = session;
    this.clips = clips;
    this.untrained = untrained;
    steadiness = new Reviewer(untrained, views);
  }

  public void fitted() {
    List<Exchange> answered = session.fitted();
    RewardModel model = session.model().orElse(null);
    if (model == null) {
      review = Review.NONE;
    } else {
      List<Clip> seen =
          Exchange.clipsOf(
              answered.subList(Math.max(0, answered.size() - REVIEWED_ANSWERS), answered.size()));
      Review latest = new Reviewer(seen, views).review(model, answered.size());
      review =
          new Review(
              latest.answers(),
              latest.terms(),
              steadiness.stability(model, answered.size()),
              latest.best(),
              latest.worst());
    }
  }

  /** Audits the latest reward, as that of a run with these settings in this folder. */
  public void audit(Map<String, Object> settings, Path folder) {
    audited =
        session
            .reward()
            .map(reward -> reward.stored(settings))
            .map(
                stored -> {
                  SavedAudit audit = stored.audit();
                  return new Audited(
                      audit,
                      Advice.of(audit.verdict(), stored.saved(), folder),
                      stored.saved().provenance().labels());
                })
            .orElse(null);
  }

  public Review review() {
    Audited latest = audited;
    return latest == null || review.terms().isEmpty()
        ? review
        : review.withAudit(latest.audit, latest.advice, latest.labels);
  }

  /** Returns at once. The policy is only filmed while somebody looks. */
  public synchronized Training training() {
    if (filming.isDone() && System.nanoTime() - filmedAt >= NANOS_BETWEEN_FILMS) {
      filmedAt = System.nanoTime();
      filming =
          CompletableFuture.runAsync(
              this::lookAtPolicy,
              work -> Thread.ofPlatform().daemon().name("preflab-film").start(work));
    }
    return new Training(clips.steps(), clips.stepsPerSecond(), beatsUntrained, shown);
  }

  private void lookAtPolicy() {
    List<Clip> recent = clips.clips();
    views.prepare(recent.getLast());
    shown = views.show(recent.getLast());
    session
        .model()
        .ifPresent(
            model ->
                beatsUntrained =
                    winShare(
                        model.evaluator().returns(recent), model.evaluator().returns(untrained)));
  }

  private static double winShare(double[] ours, double[] theirs) {
    return DoubleStream.of(ours)
        .flatMap(own -> DoubleStream.of(theirs).map(other -> (1 + Math.signum(own - other)) / 2))
        .average()
        .orElseThrow();
  }
}
