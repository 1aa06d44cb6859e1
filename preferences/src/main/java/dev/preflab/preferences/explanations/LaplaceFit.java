package dev.preflab.preferences.explanations;

import dev.preflab.nn.Matrix;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.jspecify.annotations.Nullable;

/**
 * Fits terms to the answers by Newton's method, and scores them by the Laplace approximation of
 * their evidence. The raters' habits and each term's prior variance (by MacKay's update) are fitted
 * along with the weights.
 */
final class LaplaceFit {
  /**
   * A faultless teacher would drive weights to infinity; leads that spread over 20 logits are
   * certain enough.
   */
  private static final double MAX_VARIANCE = 400;

  /** A term that is in an explanation is taken to move a typical lead by at least half a logit. */
  private static final double LEAST_LEAD_VARIANCE = 0.25;

  /** Starting less sure lets new terms win over answers that had been written off as random. */
  private static final double DOUBT = 0.6;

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
  private Habits habits;

  /**
   * Evidence charges a video's many weights for the first answers, which they could not yet
   * predict. That is paid back, since only the next ones matter.
   */
  private double refund;

  private LaplaceFit(
      Answers answers, List<Term> terms, @Nullable Explanation similar, boolean allowsNoise) {
    this.answers = answers;
    this.terms = terms;
    sizes = terms.stream().mapToInt(term -> answers.block(term).leads().size()).toArray();
    this.allowsNoise = allowsNoise;
    design = answers.design(terms);
    habits =
        Habits.start(
            answers.contrasts(), similar == null ? null : similar.habits(), DOUBT, allowsNoise);
    likelihood = new Likelihood(answers.contrasts(), habits);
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
      Prior prior,
      double bar) {
    var fit = new LaplaceFit(answers, terms, similar, allowsNoise);
    fit.start(similar);
    return fit.run(prior, bar);
  }

  private void start(@Nullable Explanation similar) {
    double usual = similar == null ? 1 : DoubleStream.of(similar.variances()).max().orElse(1);
    for (int term = 0, at = 0; term < terms.size(); at += sizes[term++]) {
      int old = similar == null ? -1 : similar.terms().indexOf(terms.get(term));
      variances[term] = Math.max(usual, 1);
      if (similar != null && old >= 0 && similar.answers().equals(answers)) {
        variances[term] = similar.variances()[old];
        for (int i = 0, from = similar.offsetOf(old); i < sizes[term]; i++) {
          weights[at + i] = DOUBT * similar.weights()[from + i];
        }
      }
    }
  }

  private Explanation run(Prior prior, double bar) {
    double fixedCost = prior.of(terms, answers.recency());
    double last = Double.NEGATIVE_INFINITY;
    double fit = evaluate(weights, habits);
    for (int step = 1; ; step++) {
      precisions = new double[weights.length];
      for (int term = 0, at = 0; term < sizes.length; term++) {
        Arrays.fill(precisions, at, at += sizes[term], 1 / variances[term]);
      }
      var curvature = new Curvature(design, likelihood.curvatures, precisions);
      double objective = fit - penalty(weights);
      double cost = fixedCost;
      for (int term = 0, at = 0; term < sizes.length; at += sizes[term++]) {
        cost += prior.ofSign(terms.get(term), weights[at]);
      }
      double score = objective + refund - cost - curvature.logDeterminant() / 2;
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
            habits,
            curvature,
            cost,
            score,
            terms.stream().map(Term::outline).collect(Collectors.toSet()));
      }
      last = score;

      fit = descend(curvature, objective);
      updateVariances(curvature);
    }
  }

  /** Takes a Newton step, halved until it gains, and returns the new log likelihood. */
  private double descend(Curvature curvature, double objective) {
    double[] gradient = design.project(likelihood.slopes);
    Arrays.setAll(gradient, i -> gradient[i] - precisions[i] * weights[i]);
    double[] white = curvature.whiten(gradient);
    double[] cutSteps =
        habits.cuts().length > 1 || answers.contrasts().hasTies()
            ? eliminateCuts(curvature, white)
            : new double[1];
    double[] direction = curvature.colour(white);
    Habits improved = likelihood.improved(allowsNoise);
    for (double size = 1; ; size /= 2) {
      double[] moved = new double[weights.length];
      for (int i = 0; i < moved.length; i++) {
        moved[i] = weights[i] + size * direction[i];
      }
      Habits movedHabits = improved.withCutsMoved(answers.contrasts(), cutSteps, size);
      double fit = evaluate(moved, movedHabits);
      if (fit - penalty(moved) > objective - 2 * TOLERANCE || size < 0.05) {
        weights = moved;
        habits = movedHabits;
        return fit;
      }
    }
  }

  /**
   * Solves for the cuts' steps by their Schur complement, and takes them out of the weights' step.
   */
  private double[] eliminateCuts(Curvature curvature, double[] whiteGradient) {
    Likelihood.Cuts cuts = likelihood.byCuts();
    int count = cuts.slopes().length;
    var coupling = new DMatrixRMaj(count, whiteGradient.length);
    var left = new DMatrixRMaj(cuts.curvatures());
    for (int cut = 0; cut < count; cut++) {
      left.add(cut, cut, 0.01);
    }
    int first = answers.contrasts().hasTies() ? 0 : 1;
    for (int cut = first; cut < count; cut++) {
      System.arraycopy(
          curvature.whiten(design.project(cuts.couplings()[cut])),
          0,
          coupling.data,
          cut * whiteGradient.length,
          whiteGradient.length);
    }
    var slopes = DMatrixRMaj.wrap(count, 1, cuts.slopes());
    var white = DMatrixRMaj.wrap(whiteGradient.length, 1, whiteGradient);
    var steps = new DMatrixRMaj(count, 1);
    CommonOps_DDRM.multAddTransB(-1, coupling, coupling, left);
    CommonOps_DDRM.multAdd(-1, coupling, white, slopes);
    CommonOps_DDRM.solve(left, slopes, steps);
    CommonOps_DDRM.multAddTransA(-1, coupling, steps, white);
    return steps.data;
  }

  private void updateVariances(Curvature curvature) {
    Matrix inverse = curvature.inverseFactor();
    refund = 0;
    for (int term = 0, at = 0; term < variances.length; term++) {
      double squares = 0;
      double determined = sizes[term];
      for (int end = at + sizes[term]; at < end; at++) {
        squares += weights[at] * weights[at];
        double open = 0;
        for (int j = at; j < weights.length; j++) {
          open += inverse.get(at, j) * inverse.get(at, j) * precisions[at];
        }
        determined -= open;
        refund += terms.get(term).form() == Term.Form.VIDEO ? (open - 1 - Math.log(open)) / 2 : 0;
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

  private double evaluate(double[] atWeights, Habits atHabits) {
    design.predict(atWeights, likelihood.leads);
    return likelihood.evaluate(atHabits);
  }
}
