package dev.preflab.preferences.explanations;

import dev.preflab.nn.Matrix;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * What a fit leaves unexplained, against which a term is tested without a fit of its own: a score
 * test.
 *
 * @param matrix a column for each pair: the part of a candidate that the fit has already, and then
 *     the residual
 * @param pull what the fit's own terms would take of the residuals
 */
record Probe(Matrix matrix, double[] residuals, float[] curvatures, double[] pull) {
  /** Keeps answers that a fit is sure of, rightly or wrongly, from counting for nothing. */
  private static final double LEAST_CURVATURE = 0.01;

  /** At this spread of the leads, enough answers are in doubt to say where a fit should go. */
  private static final double SPREAD = 3;

  /** Returns the test of a further term. */
  static Probe beside(Explanation base) {
    return of(base, base.terms(), false);
  }

  /** Returns the test of a term that is like one of the explanation's, and takes its place. */
  static Probe inPlaceOf(Explanation current, Term replaced) {
    return of(
        current, current.terms().stream().filter(term -> !term.equals(replaced)).toList(), true);
  }

  private static Probe of(Explanation fit, List<Term> kept, boolean replacing) {
    Likelihood likelihood = fit.likelihood(SPREAD);
    double[] curvatures =
        DoubleStream.of(likelihood.curvatures).map(value -> value + LEAST_CURVATURE).toArray();
    double[] residuals = likelihood.slopes;
    // The quadratic about the fit, seen from no weights at all, as the kept terms are fitted again
    // anyway.
    Arrays.setAll(
        residuals,
        pair -> residuals[pair] + (replacing ? curvatures[pair] * likelihood.leads[pair] : 0));
    Design design = fit.answers().design(kept);
    int size = design.size();
    double[] precisions = new double[size];
    for (int term = 0, at = 0; term < kept.size(); term++) {
      Arrays.fill(
          precisions,
          at,
          at += fit.answers().block(kept.get(term)).leads().size(),
          1 / fit.variances()[fit.terms().indexOf(kept.get(term))]);
    }
    var curvature = new Curvature(design, curvatures, precisions);
    var white = new Matrix(residuals.length, size);
    white.addProduct(design.matrix(), curvature.inverseFactor());
    var matrix = new Matrix(size + 1, residuals.length);
    float[] row = new float[residuals.length];
    for (int pair = 0; pair < residuals.length; pair++) {
      for (int i = 0; i < size; i++) {
        matrix.set(i, pair, (float) curvatures[pair] * white.get(pair, i));
      }
      matrix.set(size, pair, (float) residuals[pair]);
      row[pair] = (float) curvatures[pair];
    }
    return new Probe(matrix, residuals, row, curvature.whiten(design.project(residuals)));
  }
}
