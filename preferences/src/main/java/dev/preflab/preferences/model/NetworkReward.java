package dev.preflab.preferences.model;

import dev.preflab.nn.Matrix;
import dev.preflab.nn.NetworkWeights;
import java.util.List;
import java.util.function.UnaryOperator;

/** A reward whose members are the outputs of networks. */
public record NetworkReward(InputEncoding inputs, List<NetworkWeights> networks, double pessimism)
    implements EncodedReward {
  public NetworkReward {
    networks = List.copyOf(networks);
    if (networks.isEmpty() || networks.stream().anyMatch(n -> n.inputs() != inputs.size())) {
      throw new IllegalArgumentException("the networks do not fit the inputs");
    }
  }

  @Override
  public int members() {
    return networks.stream().mapToInt(NetworkWeights::outputs).sum();
  }

  @Override
  public List<UnaryOperator<Matrix>> open() {
    return networks.stream()
        .<UnaryOperator<Matrix>>map(weights -> weights.toNetwork()::forward)
        .toList();
  }
}
