package dev.preflab.preferences.explanations;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A set of terms fitted to the answers.
 *
 * @param weights of the terms' features, in order
 * @param variances of each term's prior
 * @param noise the estimated share of answers given at random
 * @param margin the lead within which clips tie
 * @param residuals the slope of each answer's log probability in its lead, trusting every answer
 * @param pairCurvatures the matching negative second derivatives
 * @param score the log of its evidence times its prior
 */
record Explanation(
    List<Term> terms,
    double[] weights,
    double[] variances,
    double noise,
    double margin,
    double[] residuals,
    double[] pairCurvatures,
    Curvature curvature,
    double score) {
  static final Comparator<Explanation> BY_SCORE = Comparator.comparingDouble(Explanation::score);

  /** Returns minus the log of its prior probability. */
  double cost() {
    return terms.stream().mapToDouble(Term::cost).sum();
  }

  List<Feature> features() {
    return terms.stream().flatMap(term -> term.features().stream()).toList();
  }

  boolean usesAny(BitSet columns) {
    return terms.stream().anyMatch(term -> term.usesAny(columns));
  }

  /** Returns the columns of its patterns, leaving aside a weight on every column. */
  IntStream patternColumns() {
    return terms.stream().filter(term -> !term.isDense()).flatMapToInt(Term::columns).distinct();
  }

  /** Returns where a term's weights start. */
  int offsetOf(int term) {
    int offset = 0;
    for (int earlier = 0; earlier < term; earlier++) {
      offset += terms.get(earlier).features().size();
    }
    return offset;
  }

  /** Returns each feature's prior precision. */
  static double[] precisions(List<Term> terms, double[] variances, int features) {
    double[] precisions = new double[features];
    for (int term = 0, at = 0; term < variances.length; term++) {
      Arrays.fill(precisions, at, at += terms.get(term).features().size(), 1 / variances[term]);
    }
    return precisions;
  }
}
