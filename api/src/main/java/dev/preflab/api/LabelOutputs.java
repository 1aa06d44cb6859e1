package dev.preflab.api;

import static java.util.Objects.requireNonNull;

import dev.preflab.core.Sampling;
import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.labelling.desk.Desk;
import dev.preflab.labelling.desk.Status;
import dev.preflab.labelling.review.Review;
import dev.preflab.labelling.review.Reviewer;
import dev.preflab.labelling.views.ClipViews;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.loop.Guidance;
import dev.preflab.reports.Report;
import dev.preflab.session.Fitter;
import dev.preflab.session.Session;
import dev.preflab.session.reward.StoredReward;
import dev.preflab.storage.Glimpse;
import dev.preflab.storage.SavedModel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a labelling's saved reward, its report and the live view up with the answers. Each reward
 * is trained afresh and in full, so raters may stop at any point.
 */
final class LabelOutputs implements AutoCloseable {
  /** The live view's best and worst clips come from a sample of a large pool. */
  private static final int REVIEWED_CLIPS = 2048;

  /** An audit costs about ten fits. */
  static final Duration BETWEEN_AUDITS = Duration.ofSeconds(8);

  /** What the folder holds: a reward, or none, for these answers. */
  private record Saved(List<Exchange> answered, Guidance guidance, Optional<StoredReward> reward) {}

  private final Session session;
  private final Settings settings;
  private final Path folder;
  private final Reviewer reviewer;
  private final Observer observer;
  private final Function<SavedModel, List<Glimpse>> pictures;
  private final Object files = new Object();
  private volatile @Nullable Saved saved;
  private volatile @Nullable Saved reported;
  private volatile Review review = Review.NONE;
  private volatile Reports.@Nullable Audited audit;
  private volatile @Nullable Desk desk;
  private volatile boolean closing;
  private @Nullable Fitter fitting;
  private @Nullable Fitter auditing;

  LabelOutputs(
      Session session,
      Settings settings,
      Path folder,
      ClipViews views,
      Seeds seeds,
      Observer observer,
      Function<SavedModel, List<Glimpse>> pictures) {
    this.pictures = pictures;
    this.session = session;
    this.settings = settings;
    this.folder = folder;
    this.observer = observer;
    reviewer =
        new Reviewer(
            Sampling.atMost(REVIEWED_CLIPS, session.source().clips(), seeds.random("review")),
            views);
  }

  /** Takes two threads, so that no reward waits for the audit of the one before. */
  void follow(Desk served) {
    desk = served;
    fitting =
        new Fitter(
            session.log()::state,
            this::update,
            Duration.ZERO,
            () -> served.isScripted() || isComplete(session.log().answered()));
    auditing =
        new Fitter(
            () -> Optional.ofNullable(saved),
            this::report,
            BETWEEN_AUDITS,
            () -> isComplete(session.fitted()));
  }

  private boolean isComplete(List<Exchange> answered) {
    return answered.size() >= session.schedule().budget();
  }

  /** Fits and saves, unless the answers are as they were, and returns the reward. */
  synchronized Optional<StoredReward> update() {
    Saved last = saved;
    List<Exchange> answered = session.log().answered();
    Guidance guidance = session.log().guidance();
    if (last != null
        && Set.copyOf(last.answered).equals(Set.copyOf(answered))
        && last.guidance.equals(guidance)) {
      return last.reward;
    }
    try {
      session.refit((_, _, _) -> abandonIfOutdated(answered));
    } catch (CancellationException _) {
      return update();
    }
    var now =
        new Saved(
            session.fitted(),
            guidance,
            session.reward().map(reward -> reward.stored(settings.values())));
    synchronized (files) {
      now.reward.ifPresent(reward -> reward.save(folder));
      // With answers set aside, the data may be at fault, and the old reward is worth keeping.
      if (now.reward.isEmpty() && session.log().setAside() == 0) {
        StoredReward.remove(folder);
      }
      saved = now;
    }
    review =
        session
            .model()
            .map(model -> reviewer.review(model, now.answered.size()))
            .orElse(Review.NONE);
    if (now.reward.isPresent() && isComplete(now.answered)) {
      observer.notice(
          "All %d questions are answered, and the reward is saved.".formatted(now.answered.size()));
    }
    return now.reward;
  }

  /** Once the last answers are in, nobody wants the reward of earlier ones. */
  private void abandonIfOutdated(List<Exchange> fitted) {
    List<Exchange> now = session.log().answered();
    if ((closing || isComplete(now)) && !now.equals(fitted)) {
      throw new CancellationException();
    }
  }

  private void report() {
    Saved last = saved;
    if (last == null || last.equals(reported)) {
      return;
    }
    audit = last.reward.map(reward -> report(reward, last.answered)).orElse(null);
    reported = last;
  }

  private Reports.Audited report(StoredReward reward, List<Exchange> answered) {
    var found = Reports.Audited.of(reward, folder);
    Desk served = desk;
    Report report =
        LabelReport.begin(
            session,
            reward,
            answered,
            served == null ? new Status.RaterAgreement(0, 0) : served.status(null).agreement());
    // They need the encoder, which would take the cores from the fits.
    if (closing || isComplete(answered)) {
      found = found.with(pictures.apply(reward.saved()));
    }
    found.addTo(report);
    LabelReport.addRaters(report, answered);
    synchronized (files) {
      if (requireNonNull(saved).reward.isPresent()) {
        found.audit().save(folder);
        report.settings(settings).write(folder);
      }
    }
    return found;
  }

  Review review() {
    Reports.Audited latest = audit;
    return latest == null || review.terms().isEmpty()
        ? review
        : review.withAudit(
            latest.audit(), latest.advice(), latest.stored().saved().provenance().labels());
  }

  void check() {
    Stream.of(fitting, auditing).filter(Objects::nonNull).forEach(Fitter::check);
  }

  /** Returns once the last answers are in the saved reward and its report. */
  @Override
  public void close() {
    closing = true;
    try (Fitter _ = auditing) {
      if (fitting != null) {
        fitting.close();
      }
      if (update().isPresent() && !Objects.equals(saved, reported)) {
        observer.notice("Every answer is stored. Finishing the report...");
      }
    }
    Saved last = saved;
    if (last != null
        && !isComplete(last.answered)
        && last.reward.map(reward -> reward.saved().video()).isPresent()) {
      reported = null;
    }
    report();
  }
}
