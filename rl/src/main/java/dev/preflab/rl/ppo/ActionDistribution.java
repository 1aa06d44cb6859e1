package dev.preflab.rl.ppo;

import dev.preflab.core.BadInputException;
import dev.preflab.nn.Matrix;
import dev.preflab.nn.Parameter;
import dev.preflab.rl.ActionScale;
import dev.preflab.rl.ActionSpace;
import java.util.List;
import java.util.random.RandomGenerator;

/** The distribution over actions that each row of the actor's outputs stands for. */
interface ActionDistribution {
  static ActionDistribution of(ActionSpace space, ActionScale scale) {
    return switch (space) {
      case ActionSpace.Discrete discrete -> new Categorical(0, discrete.names().size(), 0, 0);
      case ActionSpace.Continuous box ->
          box.dimensions().contains(ActionSpace.Dimension.CHOICE)
              ? new Independent(box, scale)
              : new Gaussian(box, scale);
      case ActionSpace.None _ -> throw new BadInputException("a policy needs actions");
    };
  }

  /** Takes the actor's outputs, to which the other methods refer by row. */
  void condition(Matrix outputs);

  void sample(int row, RandomGenerator random, float[] actions, int at);

  void mostLikely(int row, float[] actions, int at);

  /** Turns the drawn action at {@code at} into the one that the environment gets, in place. */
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
