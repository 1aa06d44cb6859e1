package dev.preflab.preferences.explanations;

import dev.preflab.preferences.clips.BradleyTerry;
import java.util.Arrays;

/**
 * The probability of the answers given each pair's lead, with its derivatives. The teacher follows
 * Rao and Kupper's model, Bradley-Terry with a margin inside which clips tie, except for a share of
 * answers that are random. Its arrays describe the last evaluation.
 */
final class Likelihood {
  final double[] leads;

  /** The log probability's slope and negative curvature in the lead, were the answer not random. */
  final double[] slopes;

  final double[] curvatures;

  /** The negative mixed derivative in the lead and the margin. */
  final double[] couplings;

  /** The probability that each answer was not random. */
  final double[] trust;

  final boolean hasTies;
  double marginSlope;
  double marginCurvature;

  private final double[] targets;

  /** Among probabilities, a half is one too, and no tie. */
  private final boolean hasFractions;

  Likelihood(double[] targets) {
    this.targets = targets;
    leads = new double[targets.length];
    slopes = new double[targets.length];
    curvatures = new double[targets.length];
    couplings = new double[targets.length];
    trust = new double[targets.length];
    hasFractions = Arrays.stream(targets).anyMatch(BradleyTerry::isSoft);
    hasTies = !hasFractions && Arrays.stream(targets).anyMatch(target -> target == 0.5);
  }

  /** Returns the log likelihood of the answers at the current leads. */
  double evaluate(double margin, double noise) {
    double lift = Math.exp(margin);
    double tieFactor = -Math.expm1(-2 * margin);
    double chance = noise / (hasTies ? 3 : 2);
    double log = 0;
    double product = 1;
    marginSlope = 0;
    marginCurvature = 0;
    for (int pair = 0; pair < leads.length; pair++) {
      if (hasFractions && targets[pair] > 0 && targets[pair] < 1) {
        log += evaluateProbability(pair);
        continue;
      }
      double odds = Math.exp(leads[pair] > 60 ? 60 : leads[pair] < -60 ? -60 : leads[pair]);
      double first = odds / (odds + lift);
      double notFirst = lift / (odds + lift);
      double second = 1 / (1 + odds * lift);
      double notSecond = odds * lift * second;
      double firstCurvature = targets[pair] == 0 ? 0 : first * notFirst;
      double secondCurvature = targets[pair] == 1 ? 0 : second * notSecond;
      boolean tie = targets[pair] == 0.5;
      double followed =
          (1 - noise)
              * (tie ? tieFactor * notFirst * notSecond : targets[pair] == 1 ? first : second);
      trust[pair] = followed / (followed + chance);
      slopes[pair] = tie ? second - first : targets[pair] == 1 ? notFirst : -notSecond;
      curvatures[pair] = firstCurvature + secondCurvature;
      couplings[pair] = secondCurvature - firstCurvature;
      marginSlope +=
          trust[pair]
              * (tie ? first + second + 2 * (1 - tieFactor) / tieFactor : -Math.abs(slopes[pair]));
      marginCurvature +=
          trust[pair]
              * (curvatures[pair] + (tie ? 4 * (1 - tieFactor) / (tieFactor * tieFactor) : 0));
      // One logarithm serves many pairs.
      product *= followed + chance;
      if (product < 1e-200) {
        log += Math.log(product);
        product = 1;
      }
    }
    return log + Math.log(product);
  }

  /** A soft label says itself how sure it is, so none of it is put down to chance. */
  private double evaluateProbability(int pair) {
    double first = BradleyTerry.probability(leads[pair]);
    trust[pair] = 1;
    slopes[pair] = targets[pair] - first;
    curvatures[pair] = first * (1 - first);
    return -BradleyTerry.loss(leads[pair], targets[pair], 0);
  }

  /** Returns the values, each weighted by the trust in its answer. */
  double[] trusted(double[] values) {
    double[] weighted = new double[values.length];
    for (int pair = 0; pair < values.length; pair++) {
      weighted[pair] = trust[pair] * values[pair];
    }
    return weighted;
  }

  /** Returns the share of random answers, leaning towards 5% while there are few. */
  double estimatedNoise() {
    double random = 0;
    for (double value : trust) {
      random += 1 - value;
    }
    return Math.min(0.5, (random + 0.5) / (trust.length + 10));
  }
}
