package dev.preflab.rl.ppo;

import dev.preflab.nn.Matrix;
import dev.preflab.nn.Parameter;
import dev.preflab.rl.ActionScale;
import dev.preflab.rl.ActionSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/** An action of several parts, each drawn by itself: its choices, and all of its amounts. */
final class Independent implements ActionDistribution {
  private final List<ActionDistribution> parts = new ArrayList<>();

  Independent(ActionSpace.Continuous box, ActionScale scale) {
    parts.add(new Gaussian(box, scale));
    for (int i = 0; i < box.width(); i++) {
      if (box.dimensions().get(i) == ActionSpace.Dimension.CHOICE) {
        int first = box.firstOutput(i);
        parts.add(
            new Categorical(first, box.firstOutput(i + 1) - first, i, box.low().get(i).intValue()));
      }
    }
  }

  @Override
  public void condition(Matrix outputs) {
    parts.forEach(part -> part.condition(outputs));
  }

  @Override
  public void sample(int row, RandomGenerator random, float[] actions, int at) {
    parts.forEach(part -> part.sample(row, random, actions, at));
  }

  @Override
  public void mostLikely(int row, float[] actions, int at) {
    parts.forEach(part -> part.mostLikely(row, actions, at));
  }

  @Override
  public void bound(float[] actions, int at) {
    parts.forEach(part -> part.bound(actions, at));
  }

  @Override
  public double logProbability(int row, float[] actions, int at) {
    return parts.stream().mapToDouble(part -> part.logProbability(row, actions, at)).sum();
  }

  @Override
  public double entropy(int row) {
    return parts.stream().mapToDouble(part -> part.entropy(row)).sum();
  }

  @Override
  public void addGradient(
      int row,
      float[] actions,
      int at,
      double byLogProbability,
      double byEntropy,
      Matrix outputGradient) {
    parts.forEach(
        part -> part.addGradient(row, actions, at, byLogProbability, byEntropy, outputGradient));
  }

  @Override
  public List<Parameter> parameters() {
    return parts.getFirst().parameters();
  }
}
