package dev.preflab.session;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Threads;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps some work, such as a fit, up with changing answers on a thread of its own. After each time
 * it rests for as long as it worked, which leaves the processor to questions and to the policy.
 */
public final class Fitter implements AutoCloseable {
  private static final long TICK_MILLIS = 20;

  private final CountDownLatch stop = new CountDownLatch(1);
  private final CompletableFuture<Void> ended = new CompletableFuture<>();

  /**
   * Starts by doing the work once.
   *
   * @param state the work is done again whenever this has changed
   * @param urgent whether to cut a rest short
   */
  public Fitter(Supplier<?> state, Runnable work, Duration leastRest, BooleanSupplier urgent) {
    int threads = Threads.available();
    Thread.ofPlatform()
        .daemon()
        .name("preflab-fit")
        .start(
            () -> {
              try {
                ended.complete(Threads.run(threads, () -> keepUp(state, work, leastRest, urgent)));
              } catch (RuntimeException | Error e) {
                ended.completeExceptionally(e);
              }
            });
  }

  private @Nullable Void keepUp(
      Supplier<?> state, Runnable work, Duration leastRest, BooleanSupplier urgent)
      throws InterruptedException {
    Object done = null;
    long restUntil = System.nanoTime();
    for (boolean last = false; !last; ) {
      last = stop.await(TICK_MILLIS, TimeUnit.MILLISECONDS);
      long start = System.nanoTime();
      Object now = state.get();
      if (!now.equals(done) && (last || start - restUntil >= 0 || urgent.getAsBoolean())) {
        work.run();
        done = now;
        restUntil = System.nanoTime() + Math.max(System.nanoTime() - start, leastRest.toNanos());
      }
    }
    return null;
  }

  /** Throws whatever has ended the work, running out of memory included. */
  public void check() {
    if (ended.isCompletedExceptionally()) {

      // A new exception each time, since a caller's try may meet it twice.
      Throwable cause = ended.exceptionNow();
      throw cause instanceof BadInputException
          ? new BadInputException(String.valueOf(cause.getMessage()), cause)
          : new IllegalStateException(cause);
    }
  }

  /** Returns when the work has caught up, or throws why it could not. */
  @Override
  public void close() {
    stop.countDown();
    ended.exceptionally(_ -> null).join();
    check();
  }
}
