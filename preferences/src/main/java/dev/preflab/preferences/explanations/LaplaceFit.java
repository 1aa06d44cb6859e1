package dev.preflab.preferences.explanations;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Fits terms to the answers by Newton's method, and scores them by the Laplace approximation of
 * their evidence. Each answer follows Bradley-Terry or, with a probability that is fitted too, is
 * random. Each term's prior variance follows MacKay's update.
 */
final class LaplaceFit {
  /**
   * A faultless teacher would drive weights to infinity; a step worth 10 logits is certain enough.
   */
  private static final double MAX_VARIANCE = 100;

  private static final double MIN_VARIANCE = 1e-5;
  private static final int MAX_STEPS = 25;
  private static final double TOLERANCE = 0.02;

  private final List<Term> terms;
  private final double[][] design;
  private final double[] targets;
  private final boolean allowsNoise;
  private final double[] variances;
  private final double[] leads;
  private final double[] slopes;
  private final double[] curvatures;
  private double[] weights;
  private double[] precisions;
  private double noise;
  private double randomAnswers;

  private LaplaceFit(Answers answers, List<Term> terms, boolean allowsNoise) {
    this.terms = terms;
    this.allowsNoise = allowsNoise;
    design = answers.design(terms);
    targets = answers.targets();
    weights = new double[design[0].length];
    precisions = weights;
    variances = new double[terms.size()];
    leads = new double[targets.length];
    slopes = new double[targets.length];
    curvatures = new double[targets.length];
  }

  /** Fits the terms, starting from whatever they share with a similar explanation. */
  static Explanation of(
      Answers answers, List<Term> terms, @Nullable Explanation similar, boolean allowsNoise) {
    var fit = new LaplaceFit(answers, terms, allowsNoise);
    fit.start(similar);
    return fit.run();
  }

  private void start(@Nullable Explanation similar) {
    double usual = similar == null ? 1 : DoubleStream.of(similar.variances()).max().orElse(1);
    for (int term = 0, at = 0; term < terms.size(); at += terms.get(term++).features().size()) {
      int old = similar == null ? -1 : similar.terms().indexOf(terms.get(term));
      variances[term] = Math.max(usual, 0.1) / terms.get(term).features().size();
      if (similar != null && old >= 0) {
        variances[term] = similar.variances()[old];
        // Starting less sure lets new terms win over answers that had been written off as random.
        for (int i = 0, from = similar.offsetOf(old); i < terms.get(term).features().size(); i++) {
          weights[at + i] = similar.weights()[from + i] / 2;
        }
      }
    }
    noise = !allowsNoise ? 0 : similar == null ? 0.05 : Math.min(0.05, similar.noise());
  }

  private Explanation run() {
    double cost = terms.stream().mapToDouble(Term::cost).sum();
    double last = Double.NEGATIVE_INFINITY;
    double likelihood = likelihood(weights);
    for (int step = 1; ; step++) {
      precisions = Explanation.precisions(terms, variances, weights.length);
      var curvature = new Curvature(design, curvatures, precisions);
      double objective = likelihood - penalty(weights);
      double score = objective - cost - curvature.logDeterminant() / 2;
      for (int term = 0; term < variances.length; term++) {
        score -= terms.get(term).features().size() * Math.log(variances[term]) / 2;
      }
      if (Math.abs(score - last) < TOLERANCE || step == MAX_STEPS || terms.isEmpty()) {
        return new Explanation(terms, weights, variances, noise, leads, curvature, score);
      }
      last = score;
      if (allowsNoise) {
        noise = Math.min(0.5, (randomAnswers + 0.5) / (targets.length + 10));
      }
      likelihood = descend(curvature, objective);
      updateVariances(curvature);
    }
  }

  /** Takes a Newton step, halved until it gains, and returns the new log likelihood. */
  private double descend(Curvature curvature, double objective) {
    double[] gradient = new double[weights.length];
    Arrays.setAll(gradient, i -> -precisions[i] * weights[i]);
    for (int pair = 0; pair < design.length; pair++) {
      Curvature.addScaled(gradient, design[pair], slopes[pair], gradient.length);
    }
    double[] direction = curvature.colour(curvature.whiten(gradient));
    for (double size = 1; ; size /= 2) {
      double[] moved = weights.clone();
      Curvature.addScaled(moved, direction, size, moved.length);
      double likelihood = likelihood(moved);
      if (likelihood - penalty(moved) > objective - TOLERANCE || size < 0.02) {
        weights = moved;
        return likelihood;
      }
    }
  }

  private void updateVariances(Curvature curvature) {
    for (int term = 0, at = 0; term < variances.length; term++) {
      double squares = 0;
      double determined = 0;
      for (int end = at + terms.get(term).features().size(); at < end; at++) {
        squares += weights[at] * weights[at];
        determined += 1 - curvature.variance(at) * precisions[at];
      }
      variances[term] =
          Math.clamp(
              squares / Math.max(determined, 1e-6),
              Math.max(MIN_VARIANCE, variances[term] / 10),
              MAX_VARIANCE);
    }
  }

  private double penalty(double[] at) {
    double sum = 0;
    for (int i = 0; i < at.length; i++) {
      sum += precisions[i] * at[i] * at[i] / 2;
    }
    return sum;
  }

  /** Returns the log likelihood, and sets each pair's lead, slope and curvature. */
  private double likelihood(double[] at) {
    double log = 0;
    double product = 1;
    randomAnswers = 0;
    for (int pair = 0; pair < design.length; pair++) {
      double lead = 0;
      for (int i = 0; i < at.length; i++) {
        lead += design[pair][i] * at[i];
      }
      double odds = Math.exp(Math.min(100, Math.max(-100, -lead)));
      double first = 1 / (1 + odds);
      double second = odds * first;
      // A tie is half a vote for each clip.
      double followed =
          (1 - noise)
              * (targets[pair] == 1
                  ? first
                  : targets[pair] == 0 ? second : Math.sqrt(first * second));
      double total = followed + noise / 2;
      double trust = followed / total;
      leads[pair] = lead;
      slopes[pair] = trust * (targets[pair] - first);
      curvatures[pair] = trust * first * second;
      randomAnswers += 1 - trust;
      // One logarithm serves many pairs.
      product *= total;
      if (product < 1e-200) {
        log += Math.log(product);
        product = 1;
      }
    }
    return log + Math.log(product);
  }
}
