package dev.preflab.preferences.training;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Help;
import dev.preflab.nn.Activation;
import dev.preflab.nn.ConvolutionWeights;
import dev.preflab.nn.DenseWeights;
import dev.preflab.nn.ImageBranchWeights;
import dev.preflab.nn.LayerWeights;
import dev.preflab.nn.NetworkWeights;
import dev.preflab.preferences.model.InputEncoding;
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

  /** The Atari network of Christiano et al. */
  private static final List<ConvolutionWeights.Plan> CONVOLUTIONS =
      List.of(
          new ConvolutionWeights.Plan(7, 3, 16),
          new ConvolutionWeights.Plan(5, 2, 16),
          new ConvolutionWeights.Plan(3, 1, 16),
          new ConvolutionWeights.Plan(3, 1, 16));

  public NetworkSettings {
    require(width >= 1 && width <= 4096, "reward.width must be from 1 to 4096");
    require(learningRate > 0, "reward.learning-rate must be above 0");
    require(weightDecay >= 0, "reward.weight-decay must not be negative");
    require(batchSize >= 1, "reward.batch-size must be at least 1");
    require(noise >= 0 && noise < 1, "reward.noise must be at least 0 and below 1");
  }

  /** Draws the layers of a new network. For an image, convolutions take the first layer's place. */
  List<LayerWeights> initialLayers(
      InputEncoding inputs, Activation hidden, RandomGenerator random) {
    LayerWeights first =
        inputs.spaces().holdsImages()
            ? new ImageBranchWeights(
                new NetworkWeights(
                    List.copyOf(
                        ConvolutionWeights.stack(
                            inputs.spaces().image(),
                            CONVOLUTIONS,
                            (size, filters) ->
                                DenseWeights.uniform(size, filters, hidden, random)))),
                inputs.size() - inputs.spaces().observationSize())
            : DenseWeights.uniform(inputs.size(), width, hidden, random);
    return List.of(
        first,
        DenseWeights.uniform(first.outputs(), width, hidden, random),
        DenseWeights.uniform(width, 1, Activation.IDENTITY, random));
  }
}
