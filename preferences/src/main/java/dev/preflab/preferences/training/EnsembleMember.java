package dev.preflab.preferences.training;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.nn.Activation;
import dev.preflab.nn.BatchNorm;
import dev.preflab.nn.ConvolutionWeights;
import dev.preflab.nn.DenseWeights;
import dev.preflab.nn.Dropout;
import dev.preflab.nn.ImageBranchWeights;
import dev.preflab.nn.Layer;
import dev.preflab.nn.LayerWeights;
import dev.preflab.nn.NetworkWeights;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One network of the ensemble, with its own resample of the labels and its own L2 weight. */
final class EnsembleMember {
  private static final double LEAST_LOSS_RATIO = 1.1;
  private static final double MOST_LOSS_RATIO = 1.5;

  /** The L2 weight moves by this factor in an epoch, within limits from which it can come back. */
  private static final double L2_STEP = 1.3;

  private static final double LEAST_L2 = 1e-6;
  private static final double MOST_L2 = 1;

  private final Descent descent;
  private final RandomGenerator random;
  private final boolean regularised;

  /** How often each label is in the resample. It never changes, so held-out labels stay unseen. */
  private final Map<EncodedPairs.Pair, Integer> draws = new HashMap<>();

  private double l2;

  EnsembleMember(
      NetworkSettings network,
      EnsembleSettings ensemble,
      Objective objective,
      EncodedPairs data,
      RandomGenerator random) {
    this.random = random;

    regularised = ensemble.l2();
    l2 = regularised ? Math.max(LEAST_L2, network.weightDecay()) : 0;
    List<Layer> layers =
        network.initialLayers(data.inputs(), Activation.LEAKY_RELU, random).stream()
            .map(start -> forTraining(start, ensemble, random))
            .toList();
    descent = new Descent(network, layers, objective, data, random);
  }

  private static Layer forTraining(
      LayerWeights start, EnsembleSettings ensemble, RandomGenerator random) {
    return switch (start) {
      case ImageBranchWeights branch ->
          branch.toLayer(layer -> forTraining(layer, ensemble, random));
      case ConvolutionWeights convolution ->
          Dropout.of(
              ensemble.batchNorm() ? new BatchNorm(convolution) : start.toLayer(),
              ensemble.imageDropout(),
              random);
      case DenseWeights dense when dense.activation() != Activation.IDENTITY ->
          Dropout.of(start.toLayer(), ensemble.dropout(), random);
      default -> start.toLayer();
    };
  }

  /** Trains, and returns how many pairs went through the network. */
  long train(EncodedPairs.Pair[] pairs, int epochs) {
    int[] counts =
        Stream.of(pairs)
            .mapToInt(pair -> draws.computeIfAbsent(pair, _ -> poisson(random)))
            .toArray();
    int[] drawn =
        IntStream.range(0, pairs.length)
            .flatMap(i -> IntStream.generate(() -> i).limit(counts[i]))
            .toArray();
    int[] heldOut = IntStream.range(0, pairs.length).filter(i -> counts[i] == 0).toArray();
    for (int epoch = 0; epoch < epochs && drawn.length > 0; epoch++) {
      double training = descent.epoch(pairs, drawn, l2);
      require(
          Double.isFinite(training), "the reward's training diverged; lower reward.learning-rate");
      if (regularised && heldOut.length > 0) {
        l2 = adjusted(l2, descent.meanLoss(pairs, heldOut) / training);
      }
    }
    return (long) epochs * drawn.length;
  }

  /** Returns the next L2 weight, given the validation loss as a multiple of the training loss. */
  static double adjusted(double l2, double lossRatio) {
    double factor =
        lossRatio > MOST_LOSS_RATIO ? L2_STEP : lossRatio < LEAST_LOSS_RATIO ? 1 / L2_STEP : 1;
    return Math.clamp(l2 * factor, LEAST_L2, MOST_L2);
  }

  /**
   * Draws how often a label occurs among |D| draws with replacement, in a way that holds while D
   * grows: the online bootstrap of Oza and Russell. It is 0, which holds the label out, for 1/e of
   * them.
   */
  static int poisson(RandomGenerator random) {
    int count = 0;
    for (double time = random.nextExponential(); time < 1; time += random.nextExponential()) {
      count++;
    }
    return count;
  }

  NetworkWeights weights() {
    return descent.draw();
  }
}
