package dev.preflab.preferences.explanations;

import dev.preflab.nn.Matrix;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Fits terms to the answers by Newton's method, and scores them by the Laplace approximation of
 * their evidence. The margin of ties, the share of random answers and each term's prior variance
 * (by MacKay's update) are fitted along with the weights.
 */
final class LaplaceFit {
  /**
   * A faultless teacher would drive weights to infinity; leads that spread over 20 logits are
   * certain enough.
   */
  private static final double MAX_VARIANCE = 400;

  /** A term that is in an explanation is taken to move a typical lead by at least half a logit. */
  private static final double LEAST_LEAD_VARIANCE = 0.25;

  private static final double MAX_MARGIN = 20;
  private static final int MAX_STEPS = 20;
  private static final double TOLERANCE = 0.1;

  private final Answers answers;
  private final List<Term> terms;
  private final int[] sizes;
  private final Design design;
  private final Likelihood likelihood;
  private final boolean allowsNoise;
  private final double[] variances;

  private double[] weights;
  private double[] precisions;
  private double noise;
  private double margin;

  private LaplaceFit(Answers answers, List<Term> terms, boolean allowsNoise) {
    this.answers = answers;
    this.terms = terms;
    sizes = terms.stream().mapToInt(term -> answers.block(term).leads().size()).toArray();
    this.allowsNoise = allowsNoise;
    design = answers.design(terms);
    likelihood = new Likelihood(answers.targets());
    weights = new double[design.size()];
    precisions = weights;
    variances = new double[terms.size()];
  }

  /**
   * Fits the terms, starting from whatever they share with a similar explanation. It stops early
   * once the score plainly cannot reach {@code bar}.
   */
  static Explanation of(
      Answers answers,
      List<Term> terms,
      @Nullable Explanation similar,
      boolean allowsNoise,
      double cost,
      double bar) {
    var fit = new LaplaceFit(answers, terms, allowsNoise);
    fit.start(similar);
    return fit.run(cost, bar);
  }

  private void start(@Nullable Explanation similar) {
    double usual = similar == null ? 1 : DoubleStream.of(similar.variances()).max().orElse(1);
    // Starting less sure lets new terms win over answers that had been written off as random.
    double doubt = 0.6;
    for (int term = 0, at = 0; term < terms.size(); at += sizes[term++]) {
      int old = similar == null ? -1 : similar.terms().indexOf(terms.get(term));
      variances[term] = Math.max(usual, 1);
      if (similar != null && old >= 0 && similar.answers().equals(answers)) {
        variances[term] = similar.variances()[old];
        for (int i = 0, from = similar.offsetOf(old); i < sizes[term]; i++) {
          weights[at + i] = doubt * similar.weights()[from + i];
        }
      }
    }
    // From too little noise, a fit would explain wrong answers by weak weights, and stay there.
    noise = !allowsNoise ? 0 : similar == null ? 0.2 : Math.max(0.2, similar.noise());
    margin =
        !likelihood.hasTies ? 0 : similar == null ? 0.3 : Math.max(0.1, doubt * similar.margin());
  }

  private Explanation run(double fixedCost, double bar) {
    double last = Double.NEGATIVE_INFINITY;
    double fit = evaluate(weights, margin);
    for (int step = 1; ; step++) {
      precisions = new double[weights.length];
      for (int term = 0, at = 0; term < sizes.length; term++) {
        Arrays.fill(precisions, at, at += sizes[term], 1 / variances[term]);
      }
      var curvature = new Curvature(design, likelihood.trusted(likelihood.curvatures), precisions);
      double objective = fit - penalty(weights);
      double cost = fixedCost;
      for (int term = 0, at = 0; term < sizes.length; at += sizes[term++]) {
        cost += Prior.ofSign(terms.get(term), weights[at]);
      }
      double score = objective - cost - curvature.logDeterminant() / 2;
      for (int term = 0; term < variances.length; term++) {
        score -= sizes[term] * Math.log(variances[term]) / 2;
      }
      double gain = Math.abs(score - last);
      if (gain < TOLERANCE || step == MAX_STEPS || (step > 2 && score + 5 * gain < bar)) {
        return new Explanation(
            answers,
            terms,
            weights,
            variances,
            noise,
            margin,
            curvature,
            cost,
            score,
            terms.stream().map(Term::outline).collect(Collectors.toSet()));
      }
      last = score;
      noise = allowsNoise ? likelihood.estimatedNoise() : 0;
      fit = descend(curvature, objective);
      updateVariances(curvature);
    }
  }

  /** Takes a Newton step, halved until it gains, and returns the new log likelihood. */
  private double descend(Curvature curvature, double objective) {
    double[] gradient = design.project(likelihood.trusted(likelihood.slopes));
    Arrays.setAll(gradient, i -> gradient[i] - precisions[i] * weights[i]);
    double[] white = curvature.whiten(gradient);
    double marginStep = likelihood.hasTies ? eliminateMargin(curvature, white) : 0;
    double[] direction = curvature.colour(white);
    for (double size = 1; ; size /= 2) {
      double[] moved = new double[weights.length];
      for (int i = 0; i < moved.length; i++) {
        moved[i] = weights[i] + size * direction[i];
      }
      double movedMargin = Math.clamp(margin + size * marginStep, margin / 4, MAX_MARGIN);
      double fit = evaluate(moved, movedMargin);
      if (fit - penalty(moved) > objective - 2 * TOLERANCE || size < 0.05) {
        weights = moved;
        margin = movedMargin;
        return fit;
      }
    }
  }

  /**
   * Solves for the margin's step by its Schur complement, and takes it out of the weights' step.
   */
  private double eliminateMargin(Curvature curvature, double[] whiteGradient) {
    double[] coupling = curvature.whiten(design.project(likelihood.trusted(likelihood.couplings)));
    double slope = likelihood.marginSlope;
    double left = likelihood.marginCurvature;
    for (int i = 0; i < coupling.length; i++) {
      slope -= coupling[i] * whiteGradient[i];
      left -= coupling[i] * coupling[i];
    }
    double step = slope / Math.max(left, 0.01);
    Arrays.setAll(whiteGradient, i -> whiteGradient[i] - step * coupling[i]);
    return step;
  }

  private void updateVariances(Curvature curvature) {
    Matrix inverse = curvature.inverseFactor();
    for (int term = 0, at = 0; term < variances.length; term++) {
      double squares = 0;
      double determined = sizes[term];
      for (int end = at + sizes[term]; at < end; at++) {
        squares += weights[at] * weights[at];
        for (int j = at; j < weights.length; j++) {
          determined -= inverse.get(at, j) * inverse.get(at, j) * precisions[at];
        }
      }
      variances[term] =
          Math.clamp(
              squares / Math.max(determined, 1e-6),
              Math.max(LEAST_LEAD_VARIANCE, variances[term] / 10),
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

  private double evaluate(double[] atWeights, double atMargin) {
    design.predict(atWeights, likelihood.leads);
    return likelihood.evaluate(atMargin, noise);
  }
}
