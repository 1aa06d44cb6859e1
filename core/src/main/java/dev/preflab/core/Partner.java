package dev.preflab.core;

import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A second thread for jobs of some microseconds, which are too short to wake a thread for. It spins
 * while it is open. If the caller's pool has no thread to spare, the caller does both jobs.
 */
public final class Partner implements AutoCloseable {
  /** Never has a second thread. */
  public static final Partner NONE = new Partner();

  private static final int SPINS_BEFORE_YIELDING = 200;

  private final AtomicReference<@Nullable Runnable> offered = new AtomicReference<>();
  private volatile boolean present;
  private volatile boolean finished;
  private volatile boolean closed;
  private volatile @Nullable Throwable failure;

  private Partner() {}

  public static Partner recruit() {
    if (Threads.available() < 2) {
      return NONE;
    }
    var partner = new Partner();
    Thread caller = Thread.currentThread();
    ForkJoinTask<?> _ =
        ForkJoinTask.adapt(
                () -> {
                  // A caller that waits for other tasks may be handed this one.
                  if (!Thread.currentThread().equals(caller)) {
                    partner.serve();
                  }
                })
            .fork();
    return partner;
  }

  private void serve() {
    present = true;
    for (int idle = 0; !closed; idle++) {
      Runnable job = offered.get();
      if (job != null && offered.compareAndSet(job, null)) {
        try {
          job.run();
        } catch (RuntimeException | Error e) {
          failure = e;
        }
        finished = true;
        idle = 0;
      }
      pause(idle);
    }
  }

  /** Runs two jobs that share nothing, at the same time if it can. */
  public void both(Runnable first, Runnable second) {
    if (!present) {
      first.run();
      second.run();
      return;
    }
    finished = false;
    offered.set(second);
    first.run();
    if (offered.compareAndSet(second, null)) {
      second.run();
      return;
    }
    for (int idle = 0; !finished; idle++) {
      pause(idle);
    }
    if (failure != null) {
      throw new IllegalStateException(failure);
    }
  }

  /** Yielding lets other programs, or the other half of this work, have a busy core. */
  @SuppressWarnings("ThreadPriorityCheck") // No result depends on it.
  private static void pause(int idle) {
    if (idle < SPINS_BEFORE_YIELDING) {
      Thread.onSpinWait();
    } else {
      Thread.yield();
    }
  }

  @Override
  public void close() {
    closed = true;
  }
}
