package dev.preflab.labelling.session;

import dev.preflab.core.Seeds;
import dev.preflab.labelling.desk.Desk;
import dev.preflab.labelling.review.Review;
import dev.preflab.labelling.review.Reviewer;
import dev.preflab.preferences.audit.Audit;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.loop.Learner;
import dev.preflab.preferences.loop.Trainer;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.RewardModel;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the saved reward, its audit and the live view up with the answers. Each reward is trained
 * afresh and in full, so it owes nothing to an answer that was undone, and raters may stop at any
 * point.
 */
final class Refitter {
  /** An audit costs about ten fits. */
  private static final Duration BETWEEN_AUDITS = Duration.ofSeconds(8);

  private final Learner learner;
  private final Desk desk;
  private final Seeds seeds;
  private final Reviewer reviewer;
  private final Keeper keeper;
  private final Consumer<String> notices;
  private final Chore fitting;
  private final Chore auditing;
  private volatile List<Exchange> fitted = List.of();
  private volatile List<Exchange> audited = List.of();
  private volatile Review review = Review.NONE;
  private volatile @Nullable Audit audit;

  Refitter(
      Learner learner,
      Desk desk,
      Seeds seeds,
      Reviewer reviewer,
      Keeper keeper,
      Consumer<String> notices) {
    this.learner = learner;
    this.desk = desk;
    this.seeds = seeds;
    this.reviewer = reviewer;
    this.keeper = keeper;
    this.notices = notices;
    fitting = new Chore("The reward could not be updated", notices);
    auditing = new Chore("The report could not be updated", notices);
  }

  /** Takes two threads, so that no reward waits for the audit of the one before. */
  void start(Executor background) {
    background.execute(
        () -> fitting.repeat(this::refit, Duration.ZERO, () -> isComplete(answered())));
    background.execute(
        () -> auditing.repeat(this::reaudit, BETWEEN_AUDITS, () -> isComplete(fitted)));
  }

  /** Returns once the last answers are in the saved reward and its report. */
  void finish() {
    fitting.finish();
    if (!fitted.equals(audited)) {
      notices.accept("Every answer is stored. Finishing the report...");
    }
    auditing.finish();
  }

  Review review() {
    Audit latest = audit;
    Review shown = latest == null || review.answers() == 0 ? review : review.withAudit(latest);
    return fitting.problem().or(auditing::problem).map(shown::withProblem).orElse(shown);
  }

  private List<Exchange> answered() {
    return learner.exchanges().stream().filter(exchange -> exchange.choice() != null).toList();
  }

  private boolean isComplete(List<Exchange> answered) {
    return answered.size() >= learner.budget();
  }

  private void refit() {
    List<Exchange> answered;
    TrainingSet data;
    synchronized (learner) {
      answered = answered();
      if (answered.equals(fitted)) {
        return;
      }
      data = learner.trainingSet();
    }
    try {
      review = data.preferences().isEmpty() ? Review.NONE : fitAndSave(data, answered);
      fitted = answered;
    } catch (CancellationException _) {
      // The next round fits the final answers instead.
    }
  }

  private Review fitAndSave(TrainingSet data, List<Exchange> answered) {
    Trainer trainer = learner.recipe().trainer().apply(seeds.child("trainer"));
    Trainer untilOutdated =
        set -> {
          List<Exchange> now = answered();
          if ((fitting.isFinishing() || isComplete(now)) && !now.equals(answered)) {
            throw new CancellationException();
          }
          return trainer.fit(set);
        };
    RewardModel model = learner.recipe().fitAll(untilOutdated, data);
    keeper.save(new Fit(model, data, answered, desk.status(null)));
    if (isComplete(answered)) {
      notices.accept(
          "All %d questions are answered, and the reward is saved.".formatted(answered.size()));
    }
    return reviewer.review(model, answered.size());
  }

  private void reaudit() {
    List<Exchange> saved = fitted;
    if (!saved.equals(audited)) {
      audit = keeper.report().orElse(null);
      audited = saved;
    }
  }
}
