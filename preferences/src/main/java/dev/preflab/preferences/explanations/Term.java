package dev.preflab.preferences.explanations;

import dev.preflab.preferences.formula.Clause;
import dev.preflab.preferences.formula.Feature;
import dev.preflab.preferences.formula.Product;
import dev.preflab.preferences.formula.Shape;
import dev.preflab.preferences.formula.Timing;
import dev.preflab.preferences.formula.Unit;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Features that enter or leave an explanation together, and whose weights share one variance. */
final class Term {
  /** What its features form. */
  enum Form {
    SINGLE,
    CURVE,
    NETWORK,
    /** A weight on every column. */
    DENSE,
    /** A weight on each of the columns that stand for a camera's frames. */
    VIDEO;

    /** Says whether it names no columns in particular. */
    boolean isBroad() {
      return this == DENSE || this == VIDEO;
    }
  }

  static final Term CONSTANT = of(Feature.CONSTANT);

  private final Form form;
  private final List<Feature> features;
  private final int hash;
  private @Nullable BitSet columns;
  private @Nullable Object outline;

  Term(Form form, List<Feature> features) {
    this.form = form;
    this.features = List.copyOf(features);
    // Sets add their members' hashes, so spread the bits.
    hash = Long.hashCode(this.features.hashCode() * 0x9E3779B97F4A7C15L);
  }

  static Term of(Feature feature) {
    return new Term(Form.SINGLE, List.of(feature));
  }

  static Term of(Product product, Timing timing) {
    return of(new Feature(product, timing));
  }

  Form form() {
    return form;
  }

  List<Feature> features() {
    return features;
  }

  Timing timing() {
    return features.getFirst().timing();
  }

  /** Returns the product of its first feature, which a network lacks. */
  Product product() {
    return (Product) features.getFirst().signal();
  }

  /** Returns the columns that it reads. Do not change them. */
  BitSet columns() {
    if (columns == null) {
      var read = new BitSet();
      features.forEach(feature -> feature.signal().columns().forEach(read::set));
      columns = read;
    }
    return columns;
  }

  /** Returns what it shares with the terms that differ only in shape. */
  Object outline() {
    if (outline == null) {
      outline = List.of(columns(), form, timing(), features.getFirst().seesTime());
    }
    return outline;
  }

  boolean usesAny(BitSet others) {
    return !others.isEmpty() && columns().intersects(others);
  }

  /** Says whether it reads some columns, and none but those of the other. */
  boolean isWithin(Term other) {
    return !columns().isEmpty() && columns().stream().allMatch(other.columns()::get);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Term term && hash == term.hash && features.equals(term.features);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  /** Returns the term that a formula's clause stands for. */
  static Term of(Clause clause, BitSet video) {
    List<Feature> features = clause.features();
    Form form =
        video.get(clause.firstColumn())
            ? Form.VIDEO
            : features.getFirst().signal() instanceof Unit
                ? Form.NETWORK
                : features.size() == 1
                    ? Form.SINGLE
                    : features.getFirst().signal() instanceof Product product
                            && product.factors().getFirst().shape() == Shape.RAMP
                        ? Form.CURVE
                        : Form.DENSE;
    return new Term(form, features);
  }
}
