package dev.preflab.rl.offpolicy;

import dev.preflab.nn.Activation;
import dev.preflab.nn.DenseWeights;
import dev.preflab.nn.LayerWeights;
import dev.preflab.nn.Matrix;
import dev.preflab.nn.Network;
import dev.preflab.nn.NetworkWeights;
import dev.preflab.nn.Parameter;
import dev.preflab.nn.Scaling;
import dev.preflab.rl.ppo.Policy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * The policy {@code tanh(mean + deviation × noise)}. Its network gives each action's mean, and then
 * the logarithm of each deviation.
 */
final class Actor {
  private static final double LEAST_LOG_DEVIATION = -10;
  private static final double MOST_LOG_DEVIATION = 2;
  private static final double HALF_LOG_TWO_PI = Math.log(2 * Math.PI) / 2;

  private final Network network;
  private final Matrix actions;

  /** The noise times the deviation. */
  private final Matrix offsets;

  private Matrix outputs;

  Actor(int observationSize, int width, int actionWidth, RandomGenerator random) {
    network =
        new NetworkWeights(
                List.of(
                    DenseWeights.uniform(observationSize, width, Activation.RELU, random),
                    DenseWeights.uniform(width, width, Activation.RELU, random),
                    DenseWeights.uniform(width, 2 * actionWidth, Activation.IDENTITY, random)))
            .toNetwork();
    actions = new Matrix(0, actionWidth);
    offsets = new Matrix(0, actionWidth);
    outputs = actions;
  }

  /** Turns raw observations into inputs, in place, as a {@link Policy} does. */
  static void prepare(Scaling scaling, Matrix observations) {
    float[] values = observations.data();
    for (int row = 0; row < observations.rows(); row++) {
      scaling.apply(values, observations.offset(row));
      for (int i = observations.offset(row), end = i + observations.columns(); i < end; i++) {
        if (Math.abs(values[i]) > Policy.INPUT_LIMIT) {
          values[i] = Math.copySign(Policy.INPUT_LIMIT, values[i]);
        }
      }
    }
  }

  /** Draws an action for each row. The next draw overwrites them. */
  Matrix sample(Matrix observations, RandomGenerator random) {
    outputs = network.forward(observations);
    actions.resize(observations.rows());
    offsets.resize(observations.rows());
    for (int row = 0; row < actions.rows(); row++) {
      for (int i = 0; i < actions.columns(); i++) {
        double offset = Math.exp(logDeviation(row, i)) * random.nextGaussian();
        offsets.set(row, i, (float) offset);
        // Several times as fast as Math.tanh.
        actions.set(row, i, (float) (1 - 2 / (1 + Math.exp(2 * (outputs.get(row, i) + offset)))));
      }
    }
    return actions;
  }

  private double logDeviation(int row, int i) {
    return Math.clamp(
        outputs.get(row, actions.columns() + i), LEAST_LOG_DEVIATION, MOST_LOG_DEVIATION);
  }

  /** Returns the mean of -log p(action) over the last draw. */
  double entropy() {
    double sum = 0;
    for (int row = 0; row < actions.rows(); row++) {
      for (int i = 0; i < actions.columns(); i++) {
        double noise = offsets.get(row, i) * Math.exp(-logDeviation(row, i));
        double size = Math.abs(outputs.get(row, i) + offsets.get(row, i));
        // log(1 - tanh²), in a form that holds where tanh rounds to 1.
        double logSlope = 2 * (Math.log(2 / (1 + Math.exp(-2 * size))) - size);
        sum += noise * noise / 2 + logDeviation(row, i) + HALF_LOG_TWO_PI + logSlope;
      }
    }
    return sum / actions.rows();
  }

  /**
   * Adds the gradient of the mean of {@code temperature × log p(action) - value} over the last
   * draw.
   *
   * @param valueSlopes the slope of each row's value along each action
   */
  void backward(Matrix valueSlopes, double temperature) {
    int width = actions.columns();
    for (int row = 0; row < actions.rows(); row++) {
      for (int i = 0; i < width; i++) {
        double action = actions.get(row, i);
        double byMean = 2 * temperature * action - valueSlopes.get(row, i) * (1 - action * action);
        double byLogDeviation = byMean * offsets.get(row, i) - temperature;
        boolean limited = logDeviation(row, i) != outputs.get(row, width + i);
        outputs.set(row, i, (float) (byMean / actions.rows()));
        outputs.set(row, width + i, limited ? 0 : (float) (byLogDeviation / actions.rows()));
      }
    }
    network.backward(outputs);
  }

  void moveTowards(Actor other, double share) {
    network.moveTowards(other.network, share);
  }

  List<Parameter> parameters() {
    return network.parameters();
  }

  /** Returns plain layers that give {@code tanh(mean)}. */
  NetworkWeights mostLikely() {
    List<LayerWeights> layers = new ArrayList<>(network.layerWeights());
    var head = (DenseWeights) layers.removeLast();
    int width = actions.columns();
    float[] weights = new float[head.inputs() * width];
    for (int input = 0; input < head.inputs(); input++) {
      System.arraycopy(head.weights(), input * head.outputs(), weights, input * width, width);
    }
    layers.add(new DenseWeights(weights, Arrays.copyOf(head.bias(), width), Activation.TANH));
    return new NetworkWeights(layers);
  }
}
