package dev.preflab.rl.ppo;

import dev.preflab.nn.Matrix;
import dev.preflab.nn.Parameter;
import dev.preflab.rl.ActionScale;
import dev.preflab.rl.ActionSpace;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Independent Gaussians whose deviations are learned, but do not depend on the observation. */
final class Gaussian implements ActionDistribution {
  private static final double HALF_LOG_TWO_PI = Math.log(2 * Math.PI) / 2;

  /** Without a floor, long runs shrink the noise until one update moves the policy off a cliff. */
  private static final float LEAST_LOG_DEVIATION = -2.5f;

  private final ActionSpace.Continuous space;
  private final ActionScale scale;

  /** The dimensions that are no choices, and where each is among the actor's outputs. */
  private final int[] places;

  private final int[] columns;
  private final Parameter logDeviation;
  private final double[] precision;
  private double logNormaliser;
  private Matrix means;

  Gaussian(ActionSpace.Continuous space, ActionScale scale) {
    this.space = space;
    this.scale = scale;
    places =
        IntStream.range(0, space.width())
            .filter(i -> space.dimensions().get(i) != ActionSpace.Dimension.CHOICE)
            .toArray();
    columns = IntStream.of(places).map(space::firstOutput).toArray();
    logDeviation = new Parameter(1, space.width());
    precision = new double[places.length];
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
      actions[at + places[i]] =
          (float) (means.get(row, columns[i]) + random.nextGaussian() / precision[i]);
    }
  }

  @Override
  public void mostLikely(int row, float[] actions, int at) {
    for (int i = 0; i < precision.length; i++) {
      actions[at + places[i]] = means.get(row, columns[i]);
    }
  }

  @Override
  public void bound(float[] actions, int at) {
    for (int place : places) {
      float action = scale.apply(place, actions[at + place]);
      if (space.dimensions().get(place) == ActionSpace.Dimension.COUNT) {
        action = (float) Math.rint(action);
      }
      actions[at + place] = Math.clamp(action, space.low().get(place), space.high().get(place));
    }
  }

  @Override
  public double logProbability(int row, float[] actions, int at) {
    double squares = 0;
    for (int i = 0; i < precision.length; i++) {
      double z = (actions[at + places[i]] - means.get(row, columns[i])) * precision[i];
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
      double z = (actions[at + places[i]] - means.get(row, columns[i])) * precision[i];
      outputGradient.add(row, columns[i], (float) (byLogProbability * z * precision[i]));
      logDeviation.gradient().add(0, i, (float) (byLogProbability * (z * z - 1) + byEntropy));
    }
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(logDeviation);
  }
}
