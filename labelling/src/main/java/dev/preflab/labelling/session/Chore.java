package dev.preflab.labelling.session;

import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Work that a thread of its own does again and again, and a last time at the end. After each time
 * it rests for as long as it worked, which leaves the processor to the questions.
 */
final class Chore {
  private static final long TICK_MILLIS = 100;
  private static final long RETRY_NANOS = 10_000_000_000L;

  private final String failure;
  private final Consumer<String> notices;
  private final CountDownLatch stop = new CountDownLatch(1);
  private final CountDownLatch ended = new CountDownLatch(1);
  private volatile @Nullable String problem;

  /** Takes the words that open the notice of a failure. */
  Chore(String failure, Consumer<String> notices) {
    this.failure = failure;
    this.notices = notices;
  }

  /**
   * Runs until {@link #finish}.
   *
   * @param urgent whether to cut a rest short
   */
  void repeat(Runnable work, Duration leastRest, BooleanSupplier urgent) {
    try {
      long restUntil = System.nanoTime() + leastRest.toNanos();
      while (!stop.await(TICK_MILLIS, TimeUnit.MILLISECONDS)) {
        long start = System.nanoTime();
        if (start - restUntil >= 0 || (problem == null && urgent.getAsBoolean())) {
          attempt(work);
          long end = System.nanoTime();
          restUntil =
              end + Math.max(end - start, problem == null ? leastRest.toNanos() : RETRY_NANOS);
        }
      }
      attempt(work);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    } finally {
      ended.countDown();
    }
  }

  private void attempt(Runnable work) {
    try {
      work.run();
      problem = null;
    } catch (RuntimeException | OutOfMemoryError e) {
      String message = failure + ": " + Objects.requireNonNullElse(e.getMessage(), e.toString());
      if (!message.equals(problem)) {
        notices.accept(message);
      }
      problem = message;
    }
  }

  /** Returns why the last attempt failed, if it did. */
  Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  boolean isFinishing() {
    return stop.getCount() == 0;
  }

  /** Has the work done a last time, and waits for that. */
  void finish() {
    stop.countDown();
    try {
      ended.await();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
