package dev.preflab.rl.ppo;

import dev.preflab.nn.Matrix;
import dev.preflab.nn.Parameter;
import dev.preflab.rl.ActionSpace;
import java.util.List;
import java.util.random.RandomGenerator;

/** Independent Gaussians whose deviations are learned, but do not depend on the observation. */
final class Gaussian implements ActionDistribution {
  private static final double HALF_LOG_TWO_PI = Math.log(2 * Math.PI) / 2;

  /** Without a floor, long runs shrink the noise until one update moves the policy off a cliff. */
  private static final float LEAST_LOG_DEVIATION = -2.5f;

  private final ActionSpace.Continuous space;
  private final Parameter logDeviation;
  private final double[] precision;
  private double logNormaliser;
  private Matrix means;

  Gaussian(ActionSpace.Continuous space) {
    this.space = space;
    logDeviation = new Parameter(1, space.width());
    precision = new double[space.width()];
    means = new Matrix(0, space.width());
  }

  @Override
  public void condition(Matrix outputs) {
    means = outputs;
    logNormaliser = 0;
    for (int i = 0; i < precision.length; i++) {
      float log = Math.max(LEAST_LOG_DEVIATION, logDeviation.values().get(0, i));
      logDeviation.values().set(0, i, log);
      precision[i] = Math.exp(-log);
      logNormaliser += log + HALF_LOG_TWO_PI;
    }
  }

  @Override
  public void sample(int row, RandomGenerator random, float[] actions, int at) {
    for (int i = 0; i < precision.length; i++) {
      actions[at + i] = (float) (means.get(row, i) + random.nextGaussian() / precision[i]);
    }
  }

  @Override
  public void mostLikely(int row, float[] actions, int at) {
    System.arraycopy(means.data(), means.offset(row), actions, at, precision.length);
  }

  @Override
  public void bound(float[] actions, int at) {
    for (int i = 0; i < precision.length; i++) {
      actions[at + i] = Math.clamp(actions[at + i], space.low().get(i), space.high().get(i));
    }
  }

  @Override
  public double logProbability(int row, float[] actions, int at) {
    double squares = 0;
    for (int i = 0; i < precision.length; i++) {
      double z = (actions[at + i] - means.get(row, i)) * precision[i];
      squares += z * z;
    }
    return -squares / 2 - logNormaliser;
  }

  @Override
  public double entropy(int row) {
    return logNormaliser + precision.length / 2.0;
  }

  @Override
  public void addGradient(
      int row,
      float[] actions,
      int at,
      double byLogProbability,
      double byEntropy,
      Matrix outputGradient) {
    for (int i = 0; i < precision.length; i++) {
      double z = (actions[at + i] - means.get(row, i)) * precision[i];
      outputGradient.add(row, i, (float) (byLogProbability * z * precision[i]));
      logDeviation.gradient().add(0, i, (float) (byLogProbability * (z * z - 1) + byEntropy));
    }
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(logDeviation);
  }
}
