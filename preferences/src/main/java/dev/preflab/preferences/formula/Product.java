package dev.preflab.preferences.formula;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A product of factors, or that product's change since the step before. With no factors it is 1.
 */
public record Product(List<Factor> factors, boolean change) implements Signal {
  public static final Product ONE = new Product(List.of(), false);

  public Product {
    factors = List.copyOf(factors);
  }

  public static Product of(Factor... factors) {
    return new Product(List.of(factors), false);
  }

  public Product changing(boolean on) {
    return new Product(factors, on);
  }

  /** Says whether a factor is made of changes. Such a product has no change of its own. */
  public boolean hasChangingFactor() {
    for (Factor factor : factors) {
      if (factor.quantity().change()) {
        return true;
      }
    }
    return false;
  }

  @Override
  public <T> T in(Algebra<T> algebra) {
    if (change) {
      return algebra.change(changing(false));
    }
    T product = factors.isEmpty() ? algebra.one() : factors.getFirst().in(algebra);
    for (int i = 1; i < factors.size(); i++) {
      product = algebra.times(product, factors.get(i).in(algebra));
    }
    return product;
  }

  @Override
  public IntStream columns() {
    return factors.stream().flatMapToInt(factor -> factor.quantity().columns());
  }

  @Override
  public IntStream rememberedColumns() {
    return factors.stream()
        .map(Factor::quantity)
        .filter(quantity -> change || quantity.change())
        .flatMapToInt(Quantity::columns);
  }
}
