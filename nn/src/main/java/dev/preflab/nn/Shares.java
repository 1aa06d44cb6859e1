package dev.preflab.nn;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Splits one layer's work among the threads of the caller's pool. */
final class Shares {
  /** About a tenth of a millisecond, below which handing work over costs more than it gains. */
  private static final long LEAST_MULTIPLICATIONS = 1 << 22;

  private Shares() {}

  static int threads() {
    ForkJoinPool pool = ForkJoinTask.getPool();
    return pool == null ? ForkJoinPool.getCommonPoolParallelism() + 1 : pool.getParallelism();
  }

  /** Returns how many shares, up to a limit, so many multiplications are worth. */
  static int among(int most, long multiplications) {
    return Math.clamp(multiplications / LEAST_MULTIPLICATIONS, 1, Math.max(1, most));
  }

  static void run(int shares, IntConsumer work) {
    IntStream all = IntStream.range(0, shares);
    (shares > 1 && threads() > 1 ? all.parallel() : all).forEach(work);
  }
}
