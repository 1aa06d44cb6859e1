package dev.preflab.preferences.training;

import dev.preflab.core.Sampling;
import dev.preflab.nn.Activation;
import dev.preflab.nn.Adam;
import dev.preflab.nn.BayesianDense;
import dev.preflab.nn.DenseWeights;
import dev.preflab.nn.Layer;
import dev.preflab.nn.Network;
import dev.preflab.nn.NetworkWeights;
import java.util.List;
import java.util.random.RandomGenerator;

/** One reward network under Adam, plain or Bayesian, an epoch at a time. */
final class Descent {
  /** The deviation with which each Bayesian weight starts; the paper gives none. */
  private static final double INITIAL_DEVIATION = 0.02;

  private final NetworkSettings settings;
  private final RandomGenerator random;
  private final Network network;
  private final BayesianDense[] bayesianLayers;
  private final PairLoss loss;
  private final Adam adam;

  Descent(NetworkSettings settings, boolean bayesian, EncodedPairs data, RandomGenerator random) {
    this(
        settings,
        settings.initialLayers(data.inputs(), Activation.RELU, random).stream()
            .map(
                start ->
                    bayesian && start instanceof DenseWeights dense
                        ? new BayesianDense(dense, INITIAL_DEVIATION)
                        : start.toLayer())
            .toList(),
        new Objective.CrossEntropy(settings.noise()),
        data,
        random);
  }

  Descent(
      NetworkSettings settings,
      List<Layer> layers,
      Objective objective,
      EncodedPairs data,
      RandomGenerator random) {
    this.settings = settings;
    this.random = random;
    bayesianLayers =
        layers.stream().filter(BayesianDense.class::isInstance).toArray(BayesianDense[]::new);
    network = new Network(layers);
    loss = new PairLoss(network, data, objective);
    adam = new Adam(network.parameters(), 1e-8);
  }

  /**
   * Shuffles {@code order}, trains once on the pairs that it lists, and returns their mean loss.
   */
  double epoch(EncodedPairs.Pair[] pairs, int[] order) {
    return epoch(pairs, order, settings.weightDecay());
  }

  /** The same, with another weight decay. */
  double epoch(EncodedPairs.Pair[] pairs, int[] order, double weightDecay) {
    Sampling.shuffle(order, random);
    double total = 0;
    for (int from = 0; from < order.length; from += settings.batchSize()) {
      sample();
      total +=
          loss.accumulate(
              pairs, order, from, (int) Math.min(order.length, (long) from + settings.batchSize()));
      for (BayesianDense layer : bayesianLayers) {
        // The loss is a mean over pairs, so each pair bears its share of the KL term.
        layer.finishGradient(1.0 / order.length);
      }
      adam.step(settings.learningRate(), weightDecay, 1);
    }
    return total / order.length;
  }

  /** Returns the mean loss of the pairs that {@code order} lists, with the published weights. */
  double meanLoss(EncodedPairs.Pair[] pairs, int[] order) {
    return loss.measure(draw().toNetwork(), pairs, order) / order.length;
  }

  /** Returns the weights: a fresh draw from the posterior, if the network is Bayesian. */
  NetworkWeights draw() {
    sample();
    return new NetworkWeights(network.layerWeights());
  }

  private void sample() {
    for (BayesianDense layer : bayesianLayers) {
      layer.sample(random);
    }
  }
}
