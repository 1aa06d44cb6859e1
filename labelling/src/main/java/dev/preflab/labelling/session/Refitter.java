package dev.preflab.labelling.session;

import dev.preflab.core.Seeds;
import dev.preflab.labelling.desk.Desk;
import dev.preflab.labelling.review.Review;
import dev.preflab.labelling.review.Reviewer;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.loop.Learner;
import dev.preflab.preferences.loop.Trainer;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.RewardModel;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Keeps the saved reward and the live view up with the answers. Each reward is trained afresh and
 * in full, so it owes nothing to an answer that was undone, and raters may stop at any point.
 */
final class Refitter implements Runnable {
  private static final long LEAST_REST_MILLIS = 100;

  private final Learner learner;
  private final Desk desk;
  private final Seeds seeds;
  private final Reviewer reviewer;
  private final Consumer<Fit> save;
  private final Consumer<String> notices;
  private final CountDownLatch stop = new CountDownLatch(1);
  private List<Exchange> fitted = List.of();
  private volatile Review review = Review.NONE;

  Refitter(
      Learner learner,
      Desk desk,
      Seeds seeds,
      Reviewer reviewer,
      Consumer<Fit> save,
      Consumer<String> notices) {
    this.learner = learner;
    this.desk = desk;
    this.seeds = seeds;
    this.reviewer = reviewer;
    this.save = save;
    this.notices = notices;
  }

  Review review() {
    return review;
  }

  /** Makes {@link #run} return, once the last answers are in the saved reward. */
  void finish() {
    stop.countDown();
  }

  @Override
  public void run() {
    try {
      long restUntil = System.nanoTime();
      while (!stop.await(LEAST_REST_MILLIS, TimeUnit.MILLISECONDS)) {
        long start = System.nanoTime();
        if (start - restUntil >= 0 || isComplete(answered())) {
          refresh();
          // Resting as long as it worked leaves the processor to the questions half of the time.
          restUntil = 2 * System.nanoTime() - start;
        }
      }
      refresh();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private List<Exchange> answered() {
    return learner.exchanges().stream().filter(exchange -> exchange.choice() != null).toList();
  }

  private boolean isComplete(List<Exchange> answered) {
    return answered.size() >= learner.budget();
  }

  private void refresh() {
    List<Exchange> answered;
    TrainingSet data;
    synchronized (learner) {
      answered = answered();
      if (answered.equals(fitted) && review.problem() == null) {
        return;
      }
      data = learner.trainingSet();
    }
    try {
      review = data.preferences().isEmpty() ? Review.NONE : fitAndSave(data, answered);
      fitted = answered;
    } catch (CancellationException _) {
      // The next round fits the final answers instead.
    } catch (RuntimeException e) {
      String problem = "The reward could not be updated: " + e.getMessage();
      if (!problem.equals(review.problem())) {
        notices.accept(problem);
      }
      review = review.withProblem(problem);
    }
  }

  private Review fitAndSave(TrainingSet data, List<Exchange> answered) {
    Trainer trainer = learner.recipe().trainer().apply(seeds.child("trainer"));
    Trainer untilOutdated =
        set -> {
          List<Exchange> now = answered();
          if ((stop.getCount() == 0 || isComplete(now)) && !now.equals(answered)) {
            throw new CancellationException();
          }
          return trainer.fit(set);
        };
    RewardModel model = learner.recipe().fitAll(untilOutdated, data);
    save.accept(new Fit(model, data, answered, desk.status(null)));
    if (isComplete(answered)) {
      notices.accept(
          "All %d questions are answered, and the reward is saved.".formatted(answered.size()));
    }
    return reviewer.review(model, answered.size());
  }
}
