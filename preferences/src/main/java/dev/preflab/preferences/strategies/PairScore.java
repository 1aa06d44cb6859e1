package dev.preflab.preferences.strategies;

import dev.preflab.preferences.clips.BradleyTerry;

/** How much a question is worth, given each member's return for its two clips. */
@FunctionalInterface
public interface PairScore {
  double of(double[] first, double[] second);

  /** The mutual information between the answer and the member: H(mean p) − mean H(p). */
  static double informationGain(double[] first, double[] second) {
    double meanProbability = 0;
    double meanEntropy = 0;
    for (int member = 0; member < first.length; member++) {
      double p = BradleyTerry.probability(first[member] - second[member]);
      meanProbability += p / first.length;
      meanEntropy += BradleyTerry.entropy(p) / first.length;
    }
    return BradleyTerry.entropy(meanProbability) - meanEntropy;
  }

  /** The posterior mass that the answer removes at the least: min(mean p, 1 − mean p). */
  static double volumeRemoval(double[] first, double[] second) {
    double mean = 0;
    for (int member = 0; member < first.length; member++) {
      mean += BradleyTerry.probability(first[member] - second[member]) / first.length;
    }
    return Math.min(mean, 1 - mean);
  }
}
