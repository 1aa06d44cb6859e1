package dev.preflab.preferences.explanations;

import dev.preflab.nn.Matrix;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;

/** A growing table of one-feature terms, all of which one matrix product tests against a fit. */
final class Candidates {
  /** Keeps answers that a fit is sure of, rightly or wrongly, from counting for nothing. */
  private static final double LEAST_CURVATURE = 0.03;

  private final Answers answers;
  private final List<Term> terms = new ArrayList<>();
  private final Set<Term> known = new HashSet<>();
  private final Matrix leads;
  private final Matrix squares;

  Candidates(Answers answers) {
    this.answers = answers;
    leads = new Matrix(0, answers.count());
    squares = new Matrix(0, answers.count());
  }

  void addAll(List<Term> offered) {
    for (Term term : offered) {
      if (known.add(term)) {
        float[] values = answers.leads(term.features().getFirst());
        leads.resize(terms.size() + 1).setRow(terms.size(), values, 0);
        for (int pair = 0; pair < values.length; pair++) {
          values[pair] *= values[pair];
        }
        squares.resize(terms.size() + 1).setRow(terms.size(), values, 0);
        terms.add(term);
      }
    }
  }

  void clear() {
    terms.clear();
    known.clear();
    leads.resize(0);
    squares.resize(0);
  }

  /** Returns the allowed terms that promise to add most to an explanation, by a score test. */
  List<Term> mostPromising(Explanation base, Predicate<Term> allowed, int count) {
    Design design = answers.design(base.terms());
    int size = design.size();
    double[] curvatures =
        DoubleStream.of(base.pairCurvatures()).map(value -> value + LEAST_CURVATURE).toArray();
    var curvature =
        new Curvature(
            design, curvatures, Explanation.precisions(base.terms(), base.variances(), size));
    double[] pull = curvature.whiten(design.project(base.residuals()));
    var white = new Matrix(answers.count(), size);
    white.addProduct(design.matrix(), curvature.inverseFactor());

    // The last column takes the residuals; the others, the part of a candidate that the fit has
    // already.
    var probes = new Matrix(answers.count(), size + 1);
    var weights = new Matrix(answers.count(), 1);
    for (int pair = 0; pair < answers.count(); pair++) {
      for (int i = 0; i < size; i++) {
        probes.set(pair, i, (float) curvatures[pair] * white.get(pair, i));
      }
      probes.set(pair, size, (float) base.residuals()[pair]);
      weights.set(pair, 0, (float) curvatures[pair]);
    }
    var projections = new Matrix(terms.size(), size + 1);
    var norms = new Matrix(terms.size(), 1);
    projections.addProduct(leads, probes);
    norms.addProduct(squares, weights);

    double[] gains = new double[terms.size()];
    var best = new PriorityQueue<Integer>(Comparator.comparingDouble(row -> gains[row]));
    for (int row = 0; row < gains.length; row++) {
      double slope = projections.get(row, size);
      double left = norms.get(row, 0);
      for (int i = 0; i < size; i++) {
        slope -= projections.get(row, i) * pull[i];
        left -= projections.get(row, i) * projections.get(row, i);
      }
      gains[row] =
          slope * slope / (2 * (Math.max(0, left) + 1e-4 * norms.get(row, 0) + 0.05))
              - terms.get(row).cost() / 2;
      if ((best.size() < count || gains[row] > gains[best.element()])
          && allowed.test(terms.get(row))) {
        best.add(row);
        if (best.size() > count) {
          best.remove();
        }
      }
    }
    return best.stream()
        .sorted(Comparator.comparingDouble(row -> -gains[row]))
        .map(terms::get)
        .toList();
  }
}
