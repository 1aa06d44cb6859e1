package dev.preflab.benchmarks;

import dev.preflab.core.Threads;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleSupplier;

/** preflab's side of speed.py: prints the steady rate of one kind of work, as JSON. */
final class Speed {
  private static final long WARM_UP_NANOS = 10_000_000_000L;
  private static final long TIMED_NANOS = 1_000_000_000L;

  /**
   * A repeatable piece of work.
   *
   * @param units the steps, samples or pairs in one repetition
   * @param quality a return or a loss, to show that it learned as well as the peer
   */
  record Work(Runnable repetition, double units, DoubleSupplier quality) {}

  private Speed() {}

  static void main(String[] args) {
    IO.println(Threads.run(Runtime.getRuntime().availableProcessors(), () -> measure(args)));
  }

  private static String measure(String[] args) {
    if (args[0].equals("update")) {
      // The peer times ten epochs of the update alone, so take away an iteration with one.
      Work longer = PpoWork.onNoise(11);
      return "{\"rate\": %s}"
          .formatted(10 * longer.units() / (seconds(longer) - seconds(PpoWork.onNoise(1))));
    }
    Work work =
        switch (args[0]) {
          case "cartpole" -> PpoWork.cartPole();
          case "pendulum" -> PpoWork.pendulum();
          case "grid-steps" -> PpoWork.gridSteps();
          case "reward-dense" -> RewardWork.dense(Integer.parseInt(args[1]));
          case "reward-grid" -> RewardWork.grid(Integer.parseInt(args[1]));
          case "sac" -> SacWork.updates(Integer.parseInt(args[1]), Integer.parseInt(args[2]));
          case "peak" -> Peak.work();
          default -> throw new IllegalArgumentException(args[0]);
        };
    return "{\"rate\": %s, \"quality\": %s}"
        .formatted(work.units() / seconds(work), work.quality().getAsDouble());
  }

  /** Returns the median time of a repetition, once the JIT has compiled it. */
  private static double seconds(Work work) {
    for (long start = System.nanoTime(); System.nanoTime() - start < WARM_UP_NANOS; ) {
      work.repetition().run();
    }
    List<Long> times = new ArrayList<>();
    for (long first = System.nanoTime(); System.nanoTime() - first < TIMED_NANOS; ) {
      long start = System.nanoTime();
      work.repetition().run();
      times.add(System.nanoTime() - start);
    }
    Collections.sort(times);
    return times.get(times.size() / 2) / 1e9;
  }
}
