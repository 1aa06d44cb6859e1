package dev.preflab.core;

import static dev.preflab.core.BadInputException.require;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** Bounds the threads that parallel streams use. No result depends on their number. */
public final class Threads {
  private Threads() {}

  /** Runs the work so that the parallel streams inside it use this many threads in all. */
  public static <T> T run(int threads, Callable<T> work) {
    require(threads >= 1 && threads <= 4096, "the number of threads must be from 1 to 4096");
    try (var pool = new ForkJoinPool(threads)) {
      var result = new FutureTask<>(work);
      pool.execute(result);
      return await(result);
    }
  }

  /** Returns a task's result, or throws what it threw. */
  public static <T> T await(Future<T> task) {
    try {
      return task.get();
    } catch (ExecutionException e) {
      switch (e.getCause()) {
        case RuntimeException unchecked -> throw unchecked;
        case Error error -> throw error;
        case null, default -> throw new IllegalStateException(e);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  /** Returns how many threads the calling code may use. */
  public static int available() {
    ForkJoinPool pool = ForkJoinTask.getPool();
    return pool == null ? Runtime.getRuntime().availableProcessors() : pool.getParallelism();
  }
}
