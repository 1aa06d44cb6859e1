package dev.preflab.rl.ppo;

import dev.preflab.nn.Matrix;
import java.util.random.RandomGenerator;

/** A softmax over discrete actions. */
final class Categorical implements ActionDistribution {
  private final int choices;
  private final Matrix probabilities;
  private final Matrix logProbabilities;
  private final Matrix entropies = new Matrix(0, 1);

  Categorical(int choices) {
    this.choices = choices;
    probabilities = new Matrix(0, choices);
    logProbabilities = new Matrix(0, choices);
  }

  @Override
  public void condition(Matrix logits) {
    probabilities.resize(logits.rows());
    logProbabilities.resize(logits.rows());
    entropies.resize(logits.rows());
    for (int row = 0; row < logits.rows(); row++) {
      float highest = logits.get(row, highestColumn(logits, row));
      float sum = 0;
      for (int choice = 0; choice < choices; choice++) {
        float weight = (float) Math.exp(logits.get(row, choice) - highest);
        probabilities.set(row, choice, weight);
        sum += weight;
      }
      float logSum = highest + (float) Math.log(sum);
      float entropy = 0;
      for (int choice = 0; choice < choices; choice++) {
        probabilities.set(row, choice, probabilities.get(row, choice) / sum);
        logProbabilities.set(row, choice, logits.get(row, choice) - logSum);
        entropy -= probabilities.get(row, choice) * logProbabilities.get(row, choice);
      }
      entropies.set(row, 0, entropy);
    }
  }

  private static int highestColumn(Matrix values, int row) {
    int best = 0;
    for (int column = 1; column < values.columns(); column++) {
      if (values.get(row, column) > values.get(row, best)) {
        best = column;
      }
    }
    return best;
  }

  @Override
  public void sample(int row, RandomGenerator random, float[] actions, int at) {
    double left = random.nextDouble() - probabilities.get(row, 0);
    int choice = 0;
    while (left >= 0 && choice < choices - 1) {
      left -= probabilities.get(row, ++choice);
    }
    actions[at] = choice;
  }

  @Override
  public void mostLikely(int row, float[] actions, int at) {
    actions[at] = highestColumn(probabilities, row);
  }

  @Override
  public double logProbability(int row, float[] actions, int at) {
    return logProbabilities.get(row, (int) actions[at]);
  }

  @Override
  public double entropy(int row) {
    return entropies.get(row, 0);
  }

  @Override
  public void addGradient(
      int row,
      float[] actions,
      int at,
      double byLogProbability,
      double byEntropy,
      Matrix outputGradient) {
    double entropy = entropy(row);
    for (int choice = 0; choice < choices; choice++) {
      double pull = byLogProbability + byEntropy * (logProbabilities.get(row, choice) + entropy);
      outputGradient.add(row, choice, (float) (-probabilities.get(row, choice) * pull));
    }
    outputGradient.add(row, (int) actions[at], (float) byLogProbability);
  }
}
