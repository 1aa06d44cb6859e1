package dev.preflab.bench.confounds;

import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;

/** How the spurious column follows the reward. */
public enum Confound {
  /** It is one more column of noise. */
  NONE,
  /** The reward, plus noise of 0.3 of its deviation. */
  COPY,
  /** An effect that lags: a moving average of the earlier steps' rewards. */
  LAGGING,
  /** The episode's mean reward, at every step. */
  CONSTANT,
  /** A running total, like an odometer: its change at each step is the reward, plus noise. */
  DRIFTING;

  /** Returns the column that goes with these rewards, whose deviation is given. */
  double[] column(double[] rewards, double deviation, RandomGenerator random) {
    double[] values = new double[rewards.length];
    double mean = DoubleStream.of(rewards).average().orElseThrow();
    for (int t = 0; t < values.length; t++) {
      values[t] =
          switch (this) {
            case NONE -> random.nextGaussian();
            case COPY -> rewards[t] + 0.3 * deviation * random.nextGaussian();
            case LAGGING -> t == 0 ? rewards[0] : (values[t - 1] + rewards[t - 1]) / 2;
            case CONSTANT -> mean;
            case DRIFTING ->
                (t == 0 ? 0 : values[t - 1]) + rewards[t] + 0.3 * deviation * random.nextGaussian();
          };
    }
    return values;
  }
}
