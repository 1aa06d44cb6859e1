package dev.preflab.rl.offpolicy;

import dev.preflab.nn.Activation;
import dev.preflab.nn.Adam;
import dev.preflab.nn.DenseWeights;
import dev.preflab.nn.Matrix;
import dev.preflab.nn.Network;
import dev.preflab.nn.RmsNorm;
import java.util.List;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/**
 * An estimate of an action's value, with the slow copy of it from which targets come. Its hidden
 * layers are normalised, which bounds the value of an action that was never tried.
 */
record Critic(Network network, Network target, Adam adam) {
  static Critic create(int inputs, int width, RandomGenerator random) {
    DenseWeights first = DenseWeights.uniform(inputs, width, Activation.RELU, random);
    DenseWeights second = DenseWeights.uniform(width, width, Activation.RELU, random);
    DenseWeights last = DenseWeights.uniform(width, 1, Activation.IDENTITY, random);
    Supplier<Network> copies =
        () ->
            new Network(
                List.of(
                    first.toLayer(),
                    new RmsNorm(width),
                    second.toLayer(),
                    new RmsNorm(width),
                    last.toLayer()));
    Network network = copies.get();
    return new Critic(network, copies.get(), new Adam(network.parameters(), 1e-8));
  }

  /** Takes a step against the gradient at the last outputs, and lets the target follow. */
  void descend(Matrix gradient, SacSettings settings) {
    network.backward(gradient);
    adam.step(settings.learningRate(), 0, 1);
    target.moveTowards(network, settings.tau());
  }
}
