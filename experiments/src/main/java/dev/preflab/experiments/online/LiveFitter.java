package dev.preflab.experiments.online;

import dev.preflab.core.Threads;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.loop.Learner;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Refits the reward in the background whenever the answers change. */
final class LiveFitter implements AutoCloseable {
  private static final long LEAST_REST_MILLIS = 50;

  private final Learner learner;
  private final int fits;
  private final Consumer<List<Exchange>> listener;
  private final CountDownLatch stop = new CountDownLatch(1);
  private final Thread thread;
  private volatile List<Exchange> fitted = List.of();
  private volatile @Nullable RuntimeException failure;

  /**
   * Makes a fitter, which waits for {@link #start}.
   *
   * @param listener hears which answers each new reward was fitted on
   */
  LiveFitter(Learner learner, int fits, Consumer<List<Exchange>> listener) {
    this.learner = learner;
    this.fits = fits;
    this.listener = listener;
    int threads = Threads.available();
    thread =
        Thread.ofPlatform()
            .daemon()
            .name("preflab-fit")
            .unstarted(() -> Threads.run(threads, Executors.callable(this::keepUp)));
  }

  void start() {
    thread.start();
  }

  private void keepUp() {
    try {
      long rest = 0;
      while (!stop.await(Math.max(LEAST_REST_MILLIS, rest), TimeUnit.MILLISECONDS)) {
        long start = System.nanoTime();
        refit();
        // Resting as long as it worked leaves the processor to the policy half of the time.
        rest = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
      }
      refit();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    } catch (RuntimeException e) {
      failure = e;
    }
  }

  private void refit() {
    List<Exchange> answered = Taught.answered(learner);
    if (answered.equals(fitted)) {
      return;
    }
    // A resumed run starts from nothing with many answers, and gets the fits that they missed.
    int missed =
        learner.model().isEmpty()
            ? learner.recipe().pacing().fits() * answered.size() / learner.budget()
            : 0;
    for (int fit = 0; fit < Math.max(fits, missed) && !learner.answers().isEmpty(); fit++) {
      learner.fit();
    }
    fitted = answered;
    listener.accept(answered);
  }

  /** Returns how many answers, skips included, the latest reward has taken in. */
  int answersFitted() {
    return fitted.size();
  }

  /** Throws what has stopped the fitting, if anything has. */
  void check() {
    RuntimeException known = failure;
    if (known != null) {
      throw known;
    }
  }

  /** Returns when the last answers are in the reward. */
  @Override
  public void close() {
    stop.countDown();
    try {
      thread.join();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
