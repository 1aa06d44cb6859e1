package dev.preflab.experiments.bench.stats;

import org.apache.commons.statistics.inference.AlternativeHypothesis;
import org.apache.commons.statistics.inference.DataDispersion;
import org.apache.commons.statistics.inference.TTest;
import org.apache.commons.statistics.inference.UnconditionedExactTest;

/** One-sided p-values for "this method is better than the baseline". */
public final class Significance {
  /** Differences below this share of the means are rounding, which has no variance to test. */
  private static final double ROUNDING = 1e-12;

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

  /** Table 3: Boschloo's exact test for a lower rate of failure. */
  public static double fewerFailures(
      int failures, int runs, int baselineFailures, int baselineRuns) {
    // Each column is one binomial sample.
    int[][] table = {
      {failures, baselineFailures}, {runs - failures, baselineRuns - baselineFailures}
    };
    return UnconditionedExactTest.withDefaults()
        .with(UnconditionedExactTest.Method.BOSCHLOO)
        .with(AlternativeHypothesis.LESS_THAN)
        .test(table)
        .getPValue();
  }
}
