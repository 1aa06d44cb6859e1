package dev.preflab.bench.stats;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.apache.commons.statistics.distribution.HypergeometricDistribution;
import org.apache.commons.statistics.inference.AlternativeHypothesis;
import org.apache.commons.statistics.inference.DataDispersion;
import org.apache.commons.statistics.inference.TTest;

/** One-sided p-values for "this method is better than the baseline". */
public final class Significance {
  /** Figures that differ by less than this share are equal. */
  private static final double ROUNDING = 1e-11;

  private static final int GRID = 500;

  private Significance() {}

  /** Table 5: Student's pooled t-test for a higher mean. Both samples need two values. */
  public static double higherMean(Sample method, Sample baseline) {
    double rounding = ROUNDING * Math.max(Math.abs(method.mean()), Math.abs(baseline.mean()));
    if (Math.max(method.sd(), baseline.sd()) <= rounding) {
      double lead = method.mean() - baseline.mean();
      return Math.abs(lead) <= rounding ? 0.5 : lead > 0 ? 0 : 1;
    }
    return TTest.withDefaults()
        .with(DataDispersion.HOMOSCEDASTIC)
        .with(AlternativeHypothesis.GREATER_THAN)
        .test(
            method.mean(),
            method.sd() * method.sd(),
            method.size(),
            baseline.mean(),
            baseline.sd() * baseline.sd(),
            baseline.size())
        .getPValue();
  }

  /**
   * Table 3: Boschloo's exact test for a lower rate of failure. Commons Statistics has one, but it
   * loses to rounding the tables that tie with the observed one: for 5 of 25 against 6 of 25 it
   * gives 0.37, where the answer is 0.44.
   */
  public static double fewerFailures(
      int failures, int runs, int baselineFailures, int baselineRuns) {
    int all = runs + baselineRuns;
    double fisher =
        HypergeometricDistribution.of(all, failures + baselineFailures, runs)
            .cumulativeProbability(failures);
    double[] asExtreme = new double[all + 1];
    Arrays.setAll(
        asExtreme,
        total ->
            tailUpTo(fisher * (1 + ROUNDING), HypergeometricDistribution.of(all, total, runs)));
    DoubleUnaryOperator atRate =
        rate -> {
          var totals = BinomialDistribution.of(all, rate);
          return IntStream.rangeClosed(0, all)
              .mapToDouble(total -> totals.probability(total) * asExtreme[total])
              .sum();
        };
    double rough = peak(atRate, 0, 1);
    double fine = peak(atRate, Math.max(0, rough - 1.0 / GRID), Math.min(1, rough + 1.0 / GRID));
    return Math.min(1, atRate.applyAsDouble(fine));
  }

  /** Returns the largest lower tail that is within the limit. */
  private static double tailUpTo(double limit, HypergeometricDistribution counts) {
    return IntStream.rangeClosed(counts.getSupportLowerBound(), counts.getSupportUpperBound())
        .mapToDouble(counts::cumulativeProbability)
        .takeWhile(tail -> tail <= limit)
        .max()
        .orElse(0);
  }

  /** Searches a grid, as the function has several peaks. */
  private static double peak(DoubleUnaryOperator function, double from, double to) {
    double best = from;
    double highest = Double.NEGATIVE_INFINITY;
    for (int step = 0; step <= GRID; step++) {
      double x = Math.min(to, from + (to - from) * step / GRID);
      double value = function.applyAsDouble(x);
      if (value > highest) {
        highest = value;
        best = x;
      }
    }
    return best;
  }
}
