package dev.preflab.preferences.explanations;

import dev.preflab.preferences.formula.Clause;
import dev.preflab.preferences.formula.Feature;
import dev.preflab.preferences.formula.Timing;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What one term of an explanation pays.
 *
 * @param offset what to add to each step so that the mean compared step is paid nothing
 */
record Payment(Term term, double[] weights, double offset) {
  private static final int MOST_APART = 8;

  /**
   * Returns what each term pays as a reward, given the weights of all the explanation's scaled
   * leads. How the rater attended is left behind: what they took from a glance at a clip's end or
   * its extremes is paid at each step.
   */
  static List<Payment> of(Explanation explanation, double[] scaled) {
    return IntStream.range(0, explanation.terms().size())
        .mapToObj(
            i ->
                exported(
                    explanation.answers(),
                    explanation.terms().get(i),
                    explanation.weightsOf(i, scaled)))
        .flatMap(payment -> payment.apart(explanation.answers()))
        .toList();
  }

  /**
   * A weight on each of a few columns reads better as a term for each, of which the needless ones
   * can go.
   */
  private Stream<Payment> apart(Answers answers) {
    return term.form() != Term.Form.DENSE || weights.length > MOST_APART
        ? Stream.of(this)
        : IntStream.range(0, weights.length)
            .mapToObj(
                i -> asSeen(answers, Term.of(term.features().get(i)), new double[] {weights[i]}));
  }

  private static Payment exported(Answers answers, Term term, double[] weights) {
    if (term.timing() == Timing.EACH
        || term.timing() == Timing.TERMINATION
        || (term.form() != Term.Form.DENSE && answers.areWhole())) {
      return asSeen(answers, term, weights);
    }
    Map<Feature, Double> paid = new LinkedHashMap<>();
    IntStream.range(0, weights.length)
        .forEach(
            i ->
                paid.merge(
                    Feature.each(term.features().get(i).signal()),
                    weights[i] * answers.worthOfAStep(term.features().get(i)),
                    Double::sum));
    return asSeen(
        answers,
        new Term(term.form(), List.copyOf(paid.keySet())),
        paid.values().stream().mapToDouble(weight -> weight).toArray());
  }

  /** Returns a term as the rater saw it. */
  static Payment asSeen(Answers answers, Term term, double[] weights) {
    return new Payment(
        term,
        weights,
        term.timing() != Timing.EACH || term.equals(Term.CONSTANT)
            ? 0
            : IntStream.range(0, weights.length)
                .mapToDouble(i -> -weights[i] * answers.mean(term.features().get(i).signal()))
                .sum());
  }

  /** Returns the weight of each feature in some payments together. */
  static Map<Feature, Double> sum(List<Payment> payments) {
    Map<Feature, Double> sum = new LinkedHashMap<>();
    payments.forEach(payment -> payment.addTo(sum, 1));
    return sum;
  }

  void addTo(Map<Feature, Double> sum, double share) {
    IntStream.range(0, weights.length)
        .forEach(i -> sum.merge(term.features().get(i), share * weights[i], Double::sum));
    sum.merge(Feature.CONSTANT, share * offset, Double::sum);
  }

  /** Returns the sum with another payment of the same term. */
  Payment plus(Payment other) {
    return new Payment(
        term,
        IntStream.range(0, weights.length)
            .mapToDouble(i -> weights[i] + other.weights[i])
            .toArray(),
        offset + other.offset);
  }

  Clause clause(double factor, double share, double sureness) {
    float[] scaled = new float[weights.length];
    IntStream.range(0, scaled.length).forEach(i -> scaled[i] = (float) (factor * weights[i]));
    return new Clause(term.features(), scaled, share, sureness);
  }
}
