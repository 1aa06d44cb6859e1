package dev.preflab.rl.ppo;

import dev.preflab.nn.Activation;
import dev.preflab.nn.ConvolutionWeights;
import dev.preflab.nn.DenseWeights;
import dev.preflab.nn.ImageShape;
import dev.preflab.nn.LayerWeights;
import dev.preflab.nn.Matrix;
import dev.preflab.nn.Network;
import dev.preflab.nn.NetworkWeights;
import dev.preflab.nn.Parameter;
import dev.preflab.nn.Scaling;
import dev.preflab.rl.ActionScale;
import dev.preflab.rl.Spaces;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * The networks that PPO trains.
 *
 * @param trunk layers that actor and critic share; vector observations need none
 */
record ActorCritic(Network trunk, Network actor, Network critic, ActionDistribution distribution) {
  /**
   * The network of "Human-level control through deep reinforcement learning" (Mnih et al., 2015).
   */
  private static final List<ConvolutionWeights.Plan> NATURE =
      List.of(
          new ConvolutionWeights.Plan(8, 4, 32),
          new ConvolutionWeights.Plan(4, 2, 64),
          new ConvolutionWeights.Plan(3, 1, 64));

  private static final int NATURE_FEATURES = 512;

  /** Starts as Stable-Baselines3 does: orthogonal weights, and a nearly uniform policy. */
  static ActorCritic create(
      Spaces spaces, ActionScale scale, PpoSettings settings, RandomGenerator random) {
    ActionDistribution distribution = ActionDistribution.of(spaces.actions(), scale);
    if (spaces.holdsImages()) {
      NetworkWeights trunk = trunk(spaces.image(), settings, random);
      return new ActorCritic(
          trunk.toNetwork(),
          linear(trunk.outputs(), spaces.actions().outputs(), 0.01, random),
          linear(trunk.outputs(), 1, 1, random),
          distribution);
    }
    return new ActorCritic(
        new Network(List.of()),
        head(spaces.observationSize(), spaces.actions().outputs(), 0.01, settings, random),
        head(spaces.observationSize(), 1, 1, settings, random),
        distribution);
  }

  private static NetworkWeights trunk(
      ImageShape image, PpoSettings settings, RandomGenerator random) {
    ConvolutionWeights.Start start =
        (inputs, outputs) ->
            DenseWeights.orthogonal(inputs, outputs, Math.sqrt(2), Activation.RELU, random);
    List<LayerWeights> layers = new ArrayList<>(ConvolutionWeights.stack(image, NATURE, start));
    layers.add(
        start.draw(
            layers.getLast().outputs(),
            ConvolutionWeights.isScreen(image) ? NATURE_FEATURES : settings.width()));
    return new NetworkWeights(layers);
  }

  private static Network linear(int inputs, int outputs, double gain, RandomGenerator random) {
    return new Network(
        List.of(
            DenseWeights.orthogonal(inputs, outputs, gain, Activation.IDENTITY, random).toLayer()));
  }

  private static Network head(
      int inputs, int outputs, double gain, PpoSettings settings, RandomGenerator random) {
    int width = settings.width();
    return new NetworkWeights(
            List.of(
                DenseWeights.orthogonal(inputs, width, Math.sqrt(2), settings.activation(), random),
                DenseWeights.orthogonal(width, width, Math.sqrt(2), settings.activation(), random),
                DenseWeights.orthogonal(width, outputs, gain, Activation.IDENTITY, random)))
        .toNetwork();
  }

  List<Parameter> parameters() {
    return Stream.of(
            trunk.parameters(), actor.parameters(), critic.parameters(), distribution.parameters())
        .flatMap(List::stream)
        .toList();
  }

  /**
   * Passes a head's gradient back through it, and returns it at the trunk's output if there is a
   * trunk.
   */
  Matrix backward(Network head, Matrix gradient) {
    if (trunk.isEmpty()) {
      head.backward(gradient);
      return gradient;
    }
    return head.backwardToInput(gradient);
  }

  /** Passes what the two heads' {@link #backward} returned through the trunk, if there is one. */
  void backwardThroughTrunk(Matrix fromActor, Matrix fromCritic) {
    if (!trunk.isEmpty()) {
      fromActor.add(fromCritic);
      trunk.backward(fromActor);
    }
  }

  Policy snapshot(Spaces spaces, Scaling scaling, ActionScale scale) {
    var path =
        new NetworkWeights(
            Stream.concat(trunk.layerWeights().stream(), actor.layerWeights().stream()).toList());
    List<Parameter> noise = distribution.parameters();
    return new Policy(
        spaces,
        scaling,
        path,
        noise.isEmpty() ? new float[0] : noise.getFirst().values().toArray(),
        scale);
  }
}
