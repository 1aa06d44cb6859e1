package dev.preflab.bench.runs;

import dev.preflab.bench.store.Shelf;
import dev.preflab.rl.ppo.Iteration;
import dev.preflab.storage.StoredFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/**
 * What a run measured. But for the metric {@code minutes}, it is the same whenever it is made.
 *
 * @param scores each gets a table of statistics; the first is the main one
 * @param metrics other figures, which are averaged
 * @param curves by title
 * @param preferenceGraph the two clips of each preference, by number; may be empty
 */
public record Outcome(
    List<Score> scores,
    Map<String, Double> metrics,
    Map<String, Curve> curves,
    List<int[]> preferenceGraph) {
  public static final Shelf<Outcome> SHELF =
      new Shelf<>("runs", new StoredFormat("preflab-bench-run", 1), Outcome.class);

  /**
   * A figure of which more is better.
   *
   * @param name in snake case, such as {@code policy_return}
   * @param best the most that is possible, if known; a run fails at half of it
   */
  public record Score(String name, double value, @Nullable Double best) {
    public Score {
      if (!Double.isFinite(value)) {
        throw new IllegalArgumentException(name + " is " + value);
      }
    }
  }

  /** A figure over the course of a run. */
  public record Curve(String xLabel, double[] x, double[] y) {
    private static final int MOST_POINTS = 50;

    /** Returns the true return while PPO trained, averaged over stretches of iterations. */
    public static Curve ofTrueReturn(List<Iteration> iterations) {
      int stretch = Math.max(1, Math.ceilDiv(iterations.size(), MOST_POINTS));
      DoubleStream.Builder steps = DoubleStream.builder();
      DoubleStream.Builder returns = DoubleStream.builder();
      for (List<Iteration> part :
          iterations.stream().gather(Gatherers.windowFixed(stretch)).toList()) {
        part.stream()
            .map(Iteration::trueReturn)
            .filter(Objects::nonNull)
            .mapToDouble(Double::doubleValue)
            .average()
            .ifPresent(
                mean -> {
                  steps.add((double) part.getLast().steps());
                  returns.add(mean);
                });
      }
      return new Curve("Steps", steps.build().toArray(), returns.build().toArray());
    }
  }

  /** Returns an outcome without a preference graph. */
  public static Outcome of(
      List<Score> scores, Map<String, Double> metrics, Map<String, Curve> curves) {
    return new Outcome(scores, metrics, curves, List.of());
  }
}
