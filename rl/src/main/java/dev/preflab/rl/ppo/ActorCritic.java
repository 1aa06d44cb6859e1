package dev.preflab.rl.ppo;

import dev.preflab.nn.Activation;
import dev.preflab.nn.DenseWeights;
import dev.preflab.nn.Matrix;
import dev.preflab.nn.Network;
import dev.preflab.nn.NetworkWeights;
import dev.preflab.nn.Parameter;
import dev.preflab.nn.Scaling;
import dev.preflab.rl.Spaces;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * The networks that PPO trains.
 *
 * @param trunk layers that actor and critic share; vector observations need none
 */
record ActorCritic(Network trunk, Network actor, Network critic, ActionDistribution distribution) {
  /** Starts as Stable-Baselines3 does: orthogonal weights, and a nearly uniform policy. */
  static ActorCritic create(Spaces spaces, PpoSettings settings, RandomGenerator random) {
    ActionDistribution distribution = ActionDistribution.of(spaces.actions());
    return new ActorCritic(
        new Network(List.of()),
        head(spaces.observationSize(), spaces.actions().names().size(), 0.01, settings, random),
        head(spaces.observationSize(), 1, 1, settings, random),
        distribution);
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

  /** Passes the loss's gradients at the two heads back through everything. */
  void backward(Matrix actorGradient, Matrix criticGradient) {
    if (trunk.isEmpty()) {
      actor.backward(actorGradient);
      critic.backward(criticGradient);
      return;
    }
    Matrix shared = actor.backwardToInput(actorGradient);
    float[] fromCritic = critic.backwardToInput(criticGradient).data();
    for (int i = 0; i < shared.offset(shared.rows()); i++) {
      shared.data()[i] += fromCritic[i];
    }
    trunk.backward(shared);
  }

  Policy snapshot(Spaces spaces, Scaling scaling) {
    var path =
        new NetworkWeights(
            Stream.concat(trunk.layerWeights().stream(), actor.layerWeights().stream()).toList());
    List<Parameter> noise = distribution.parameters();
    return new Policy(
        spaces,
        scaling,
        path,
        noise.isEmpty() ? new float[0] : noise.getFirst().values().toArray());
  }
}
