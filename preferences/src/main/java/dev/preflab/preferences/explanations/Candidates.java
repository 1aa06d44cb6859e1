package dev.preflab.preferences.explanations;

import dev.preflab.nn.Matrix;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Predicate;

/** A growing table of one-feature terms, all of which a few matrix products test against a fit. */
final class Candidates {
  /**
   * The test underrates a term that would sharpen the whole fit, so it is charged only part of its
   * cost.
   */
  private static final double COST_SHARE = 0.5;

  private static final double PRECISION = 0.1;

  /** Terms are kept in blocks of this many, a term to a column, which suits the vector kernels. */
  private static final int BLOCK = 64;

  private record Block(Matrix leads, float[] costs) {}

  private final int pairs;
  private final Prior prior;
  private final List<Term> terms = new ArrayList<>();
  private final Set<Term> known = new HashSet<>();
  private final List<Block> blocks = new ArrayList<>();

  Candidates(int pairs, Prior prior) {
    this.pairs = pairs;
    this.prior = prior;
  }

  /** Adds the terms that are new, with their leads in these answers. */
  void addAll(Answers answers, Collection<Term> offered) {
    offered.forEach(term -> add(answers, term));
  }

  void add(Answers answers, Term term) {
    if (known.add(term)) {
      if (terms.size() == BLOCK * blocks.size()) {
        blocks.add(new Block(new Matrix(pairs, BLOCK), new float[BLOCK]));
      }
      Block block = blocks.get(terms.size() / BLOCK);
      int column = terms.size() % BLOCK;
      float[] values = answers.leads(term.features().getFirst());
      for (int pair = 0; pair < pairs; pair++) {
        block.leads.set(pair, column, values[pair]);
      }
      block.costs[column] = (float) (COST_SHARE * prior.of(term));
      terms.add(term);
    }
  }

  void clear() {
    terms.clear();
    known.clear();
  }

  /** Returns the allowed terms that promise most, best first. */
  List<Term> mostPromising(Probe probe, Predicate<Term> allowed, int count) {
    int size = probe.pull().length;
    var projections = new Matrix(size + 1, BLOCK);
    var norms = new Matrix(1, BLOCK);
    double[] gains = new double[terms.size()];
    var best = new PriorityQueue<Integer>(Comparator.comparingDouble(row -> gains[row]));
    double least = Double.NEGATIVE_INFINITY;
    for (int term = 0; term < gains.length && count > 0; term++) {
      Block block = blocks.get(term / BLOCK);
      int column = term % BLOCK;
      if (column == 0) {
        projections.clear().addProduct(probe.matrix(), block.leads);
        norms.clear().addSquaredRows(block.leads, probe.curvatures());
      }
      double slope = projections.get(size, column);
      double left = norms.get(0, column);
      for (int i = 0; i < size; i++) {
        slope -= projections.get(i, column) * probe.pull()[i];
        left -= projections.get(i, column) * projections.get(i, column);
      }
      gains[term] = slope * slope / (2 * (Math.max(0, left) + PRECISION)) - block.costs[column];
      if (gains[term] > least && norms.get(0, column) > 0 && allowed.test(terms.get(term))) {
        best.add(term);
        if (best.size() > count) {
          best.remove();
          least = gains[best.element()];
        }
      }
    }
    return best.stream()
        .sorted(Comparator.comparingDouble(term -> -gains[term]))
        .map(terms::get)
        .toList();
  }

  /** The same, with only the best of those that differ in shape alone. */
  List<Term> mostPromisingApart(Probe probe, Predicate<Term> allowed, int count) {
    Set<Object> outlines = new HashSet<>();
    return mostPromising(probe, allowed, 16 * count).stream()
        .filter(term -> outlines.add(term.outline()))
        .limit(count)
        .toList();
  }
}
