package dev.preflab.rl.ppo;

import dev.preflab.core.BadInputException;
import dev.preflab.nn.Matrix;
import dev.preflab.nn.Parameter;
import dev.preflab.rl.ActionSpace;
import java.util.List;
import java.util.random.RandomGenerator;

/** The distribution over actions that each row of the actor's outputs stands for. */
interface ActionDistribution {
  static ActionDistribution of(ActionSpace space) {
    return switch (space) {
      case ActionSpace.Discrete discrete -> new Categorical(discrete.names().size());
      case ActionSpace.Continuous continuous -> new Gaussian(continuous);
      case ActionSpace.None _ -> throw new BadInputException("a policy needs actions");
    };
  }

  /** Takes the actor's outputs, to which the other methods refer by row. */
  void condition(Matrix outputs);

  void sample(int row, RandomGenerator random, float[] actions, int at);

  void mostLikely(int row, float[] actions, int at);

  /** Brings the action at {@code at} within the space's bounds, in place. */
  default void bound(float[] actions, int at) {}

  double logProbability(int row, float[] actions, int at);

  double entropy(int row);

  /** Adds the gradient of {@code byLogProbability × log p(action) + byEntropy × entropy}. */
  void addGradient(
      int row,
      float[] actions,
      int at,
      double byLogProbability,
      double byEntropy,
      Matrix outputGradient);

  /** Returns the parameters that do not depend on the observation. */
  default List<Parameter> parameters() {
    return List.of();
  }
}
