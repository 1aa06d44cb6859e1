package dev.preflab.preferences.formula;

import java.util.List;

/**
 * One line of a formula: a weighted feature, or several that form a curve, a network or a weight on
 * every column.
 *
 * @param share of the variation among clips that it accounts for
 * @param sureness the probability that the right formula has a term like it
 */
public record Clause(List<Feature> features, float[] weights, double share, double sureness) {
  public Clause {
    features = List.copyOf(features);
    if (features.isEmpty() || features.size() != weights.length) {
      throw new IllegalArgumentException("a term needs a weight for each of its features");
    }
  }

  /** Returns the first column that it reads, or the largest int if it reads none. */
  public int firstColumn() {
    return features.getFirst().signal().columns().findFirst().orElse(Integer.MAX_VALUE);
  }
}
