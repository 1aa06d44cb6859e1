package dev.preflab.preferences.training;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Help;
import dev.preflab.nn.Activation;
import dev.preflab.nn.DenseWeights;
import java.util.List;
import java.util.random.RandomGenerator;

/** The reward network and its optimiser. */
public record NetworkSettings(
    @Help("Units in each of the reward network's two hidden layers.") int width,
    @Help("Adam's learning rate.") double learningRate,
    @Help("Weight decay, added to the gradient.") double weightDecay,
    @Help("Pairs in a minibatch.") int batchSize,
    @Help("The share of answers that the likelihood takes to be random.") double noise) {
  /** Appendix E of the IMPEC paper. */
  public static final NetworkSettings PAPER = new NetworkSettings(32, 1e-4, 3e-5, 32, 0);

  public NetworkSettings {
    require(width >= 1 && width <= 4096, "reward.width must be from 1 to 4096");
    require(learningRate > 0, "reward.learning-rate must be above 0");
    require(weightDecay >= 0, "reward.weight-decay must not be negative");
    require(batchSize >= 1, "reward.batch-size must be at least 1");
    require(noise >= 0 && noise < 1, "reward.noise must be at least 0 and below 1");
  }

  /** Draws the layers of a new network. */
  List<DenseWeights> initialLayers(int inputs, Activation hidden, RandomGenerator random) {
    return List.of(
        DenseWeights.uniform(inputs, width, hidden, random),
        DenseWeights.uniform(width, width, hidden, random),
        DenseWeights.uniform(width, 1, Activation.IDENTITY, random));
  }
}
