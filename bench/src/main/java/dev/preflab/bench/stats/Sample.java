package dev.preflab.bench.stats;

import dev.preflab.core.Seeds;
import java.util.random.RandomGenerator;
import org.apache.commons.statistics.descriptive.Mean;
import org.apache.commons.statistics.descriptive.Quantile;
import org.apache.commons.statistics.descriptive.StandardDeviation;

/**
 * A sample as a paper prints it.
 *
 * @param sd with n − 1; NaN for one value
 */
public record Sample(int size, double mean, double sd) {
  private static final int RESAMPLES = 10_000;

  public static Sample of(double... values) {
    return new Sample(
        values.length,
        Mean.of(values).getAsDouble(),
        values.length < 2 ? Double.NaN : StandardDeviation.of(values).getAsDouble());
  }

  /**
   * Returns the two ends of the 95% percentile bootstrap interval of the mean, from a fixed seed.
   */
  public static double[] bootstrapInterval(double... values) {
    RandomGenerator random = new Seeds(0).random("bootstrap");
    double[] means = new double[RESAMPLES];
    for (int resample = 0; resample < RESAMPLES; resample++) {
      double sum = 0;
      for (int draw = 0; draw < values.length; draw++) {
        sum += values[random.nextInt(values.length)];
      }
      means[resample] = sum / values.length;
    }
    return Quantile.withDefaults().evaluate(means, 0.025, 0.975);
  }
}
