package dev.preflab.api;

import dev.preflab.bench.BenchJob;
import java.util.List;
import java.util.function.Consumer;

/** Other machines that make a suite's runs. They need no shared folder, and keep nothing. */
public interface Cluster {
  /**
   * Has {@link #fulfil} called on each order, somewhere and if need be again, and hands over each
   * reply once, as it arrives. Returns when all have.
   */
  void distribute(List<String> orders, Consumer<String> replies);

  /** Makes an order's runs on this machine, and returns the reply. */
  static String fulfil(String order, int threads) {
    return BenchJob.fulfil(order, threads);
  }
}
