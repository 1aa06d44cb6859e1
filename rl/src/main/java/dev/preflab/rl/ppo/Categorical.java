package dev.preflab.rl.ppo;

import dev.preflab.nn.Matrix;
import java.util.random.RandomGenerator;

/** A softmax over discrete actions. */
final class Categorical implements ActionDistribution {
  private final int firstOutput;
  private final int choices;
  private final int place;
  private final int start;
  private final Matrix probabilities;
  private final Matrix logProbabilities;
  private final Matrix entropies = new Matrix(0, 1);

  /** Reads logits from {@code firstOutput} on, and sets the action's value at {@code place}. */
  Categorical(int firstOutput, int choices, int place, int start) {
    this.firstOutput = firstOutput;
    this.choices = choices;
    this.place = place;
    this.start = start;
    probabilities = new Matrix(0, choices);
    logProbabilities = new Matrix(0, choices);
  }

  @Override
  public void condition(Matrix logits) {
    probabilities.resize(logits.rows());
    logProbabilities.resize(logits.rows());
    entropies.resize(logits.rows());
    for (int row = 0; row < logits.rows(); row++) {
      float highest = logits.get(row, firstOutput + highestChoice(logits, row, firstOutput));
      float sum = 0;
      for (int choice = 0; choice < choices; choice++) {
        float weight = (float) Math.exp(logits.get(row, firstOutput + choice) - highest);
        probabilities.set(row, choice, weight);
        sum += weight;
      }
      float logSum = highest + (float) Math.log(sum);
      float entropy = 0;
      for (int choice = 0; choice < choices; choice++) {
        probabilities.set(row, choice, probabilities.get(row, choice) / sum);
        logProbabilities.set(row, choice, logits.get(row, firstOutput + choice) - logSum);
        entropy -= probabilities.get(row, choice) * logProbabilities.get(row, choice);
      }
      entropies.set(row, 0, entropy);
    }
  }

  private int highestChoice(Matrix values, int row, int first) {
    int best = 0;
    for (int choice = 1; choice < choices; choice++) {
      if (values.get(row, first + choice) > values.get(row, first + best)) {
        best = choice;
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
    actions[at + place] = choice;
  }

  @Override
  public void mostLikely(int row, float[] actions, int at) {
    actions[at + place] = highestChoice(logProbabilities, row, 0);
  }

  @Override
  public void bound(float[] actions, int at) {
    actions[at + place] += start;
  }

  @Override
  public double logProbability(int row, float[] actions, int at) {
    return logProbabilities.get(row, (int) actions[at + place]);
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
      outputGradient.add(
          row, firstOutput + choice, (float) (-probabilities.get(row, choice) * pull));
    }
    outputGradient.add(row, firstOutput + (int) actions[at + place], (float) byLogProbability);
  }
}
