package dev.preflab.rl.ppo;

import dev.preflab.nn.Matrix;
import dev.preflab.nn.Network;
import dev.preflab.nn.NetworkWeights;
import dev.preflab.nn.Scaling;
import dev.preflab.rl.ActionScale;
import dev.preflab.rl.Agent;
import dev.preflab.rl.Spaces;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A trained policy, which never changes. The observation is scaled and limited to ±{@link
 * #INPUT_LIMIT}; the network then gives logits, or the means of continuous actions.
 *
 * @param logDeviation of each continuous action's noise; empty for discrete actions
 */
public record Policy(
    Spaces spaces,
    Scaling scaling,
    NetworkWeights network,
    float[] logDeviation,
    ActionScale actionScale) {
  public static final float INPUT_LIMIT = 10;

  /** Pixels are not standardised, since one that rarely changes would become huge. */
  static final float PIXEL_FACTOR = 1f / 255;

  /** Returns an agent that takes the most likely action. */
  public Agent mostLikely() {
    return agent(null);
  }

  /** Returns an agent that samples its actions. */
  public Agent sampling(RandomGenerator random) {
    return agent(random);
  }

  private Agent agent(@Nullable RandomGenerator random) {
    Network actor = network.toNetwork();
    ActionDistribution distribution = ActionDistribution.of(spaces.actions(), actionScale);
    distribution.parameters().forEach(parameter -> parameter.values().setAll(logDeviation));
    var inputs = new Matrix(0, spaces.observationSize());
    int width = spaces.actions().width();
    return (observations, actions) -> {
      inputs.resize(actions.length / width).setAll(observations);
      for (int copy = 0; copy < inputs.rows(); copy++) {
        prepare(scaling, inputs.data(), inputs.offset(copy));
      }
      distribution.condition(actor.forward(inputs));
      for (int copy = 0; copy < inputs.rows(); copy++) {
        if (random == null) {
          distribution.mostLikely(copy, actions, copy * width);
        } else {
          distribution.sample(copy, random, actions, copy * width);
        }
        distribution.bound(actions, copy * width);
      }
    };
  }

  /** Turns a raw observation into the network's input, in place. */
  static void prepare(Scaling scaling, float[] values, int from) {
    scaling.apply(values, from);
    for (int i = from; i < from + scaling.mean().length; i++) {
      if (Math.abs(values[i]) > INPUT_LIMIT) {
        values[i] = Math.copySign(INPUT_LIMIT, values[i]);
      }
    }
  }
}
