package dev.preflab.preferences.explanations;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A set of terms fitted to the answers.
 *
 * @param weights of the terms' scaled leads, in order
 * @param variances of each term's prior
 * @param cost minus the log of its prior probability
 * @param score the log of its evidence times its prior
 * @param outline its terms, apart from their shapes
 */
record Explanation(
    Answers answers,
    List<Term> terms,
    double[] weights,
    double[] variances,
    Habits habits,
    Curvature curvature,
    double cost,
    double score,
    Set<Object> outline) {
  static final Comparator<Explanation> BY_SCORE = Comparator.comparingDouble(Explanation::score);

  boolean usesAny(BitSet columns) {
    return terms.stream().anyMatch(term -> term.usesAny(columns));
  }

  boolean seesVideo() {
    return terms.stream().anyMatch(term -> term.form() == Term.Form.VIDEO);
  }

  double noise() {
    return habits.noise();
  }

  /** Returns the columns of its products, leaving aside a weight on every column. */
  IntStream namedColumns() {
    return terms.stream()
        .filter(term -> !term.form().isBroad())
        .flatMapToInt(term -> term.columns().stream())
        .distinct();
  }

  /** Returns where a term's weights start. */
  int offsetOf(int term) {
    int offset = 0;
    for (int earlier = 0; earlier < term; earlier++) {
      offset += answers.block(terms.get(earlier)).leads().size();
    }
    return offset;
  }

  /** Returns the weights of one term's features, given those of all the scaled leads. */
  double[] weightsOf(int term, double[] all) {
    return answers.block(terms.get(term)).unscaled(all, offsetOf(term));
  }

  /** Returns the weights of a draw from its posterior. */
  double[] draw(RandomGenerator random) {
    double[] drawn =
        curvature.colour(
            DoubleStream.generate(random::nextGaussian).limit(weights.length).toArray());
    Arrays.setAll(drawn, i -> drawn[i] + weights[i]);
    return drawn;
  }

  /** Returns the likelihood at its leads, scaled down until they spread no more than this. */
  Likelihood likelihood(double mostSpread) {
    var likelihood = new Likelihood(answers.contrasts(), habits);
    answers.design(terms).predict(weights, likelihood.leads);
    double scale =
        Math.min(
            1,
            mostSpread
                / Math.sqrt(
                    DoubleStream.of(likelihood.leads)
                        .map(lead -> lead * lead)
                        .average()
                        .orElseThrow()));
    Arrays.setAll(likelihood.leads, pair -> scale * likelihood.leads[pair]);
    likelihood.evaluate(habits.scaled(scale));
    return likelihood;
  }
}
