package dev.preflab.preferences.explanations;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Features that enter or leave an explanation together, and whose weights share one variance. */
final class Term {
  private final List<Feature> features;
  private final double cost;
  private final BitSet columns = new BitSet();
  private final int hash;

  /** Takes the features, and minus the log prior probability of using them. */
  Term(List<? extends Feature> features, double cost) {
    this.features = List.copyOf(features);
    this.cost = cost;
    features.forEach(feature -> feature.columns().forEach(columns::set));
    // Sets add their members' hashes, so spread the bits.
    hash = Long.hashCode(this.features.hashCode() * 0x9E3779B97F4A7C15L);
  }

  List<Feature> features() {
    return features;
  }

  double cost() {
    return cost;
  }

  IntStream columns() {
    return columns.stream();
  }

  boolean uses(int column) {
    return columns.get(column);
  }

  boolean usesAny(BitSet others) {
    return columns.intersects(others);
  }

  /** Says whether this term reads no column but those of the other. */
  boolean isWithin(Term other) {
    return !columns.isEmpty() && columns().allMatch(other.columns::get);
  }

  /** Says whether this is a weight on every column, rather than a pattern in a few. */
  boolean isDense() {
    return features.size() > 1
        && (features.getFirst() instanceof Feature.Line
            || features.getFirst() instanceof Feature.Direction
            || features.getFirst() instanceof Feature.Product);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Term term && hash == term.hash && features.equals(term.features);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
