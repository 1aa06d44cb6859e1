package dev.preflab.preferences.model;

import dev.preflab.nn.ForeignLayer;
import dev.preflab.nn.NetworkWeights;
import java.util.List;

/**
 * A learned reward r(observation, action). Each output of each network is one member's opinion: a
 * posterior sample, or a rival explanation. The reward is the members' mean, less {@code pessimism}
 * times their population standard deviation, which is also the uncertainty. Its unit is the logit:
 * a clip that leads by 1 in return is preferred with probability sigmoid(1).
 */
public record RewardModel(InputEncoding inputs, List<NetworkWeights> networks, double pessimism) {
  public RewardModel {
    networks = List.copyOf(networks);
    if (networks.isEmpty() || networks.stream().anyMatch(n -> n.inputs() != inputs.size())) {
      throw new IllegalArgumentException("the networks do not fit the inputs");
    }
  }

  public int members() {
    return networks.stream().mapToInt(NetworkWeights::outputs).sum();
  }

  /** Says whether it can be stored and exported, which one that foreign code computes cannot. */
  public boolean hasWeights() {
    return networks.stream()
        .flatMap(network -> network.layers().stream())
        .noneMatch(ForeignLayer.class::isInstance);
  }

  /** Returns a new evaluator, for one thread. */
  public RewardEvaluator evaluator() {
    return new RewardEvaluator(this);
  }
}
