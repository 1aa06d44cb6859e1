package dev.preflab.preferences.formula;

/** A quantity in a shape. Only a ramp uses {@code to}. */
public record Factor(Quantity quantity, Shape shape, float at, float to) {
  public Factor(Quantity quantity, Shape shape, float at) {
    this(quantity, shape, at, 0);
  }

  public static Factor plain(Quantity quantity) {
    return new Factor(quantity, Shape.PLAIN, 0);
  }

  public Factor with(Quantity other) {
    return new Factor(other, shape, at, to);
  }

  public <T> T in(Algebra<T> algebra) {
    T value = algebra.quantity(quantity);
    return switch (shape) {
      case PLAIN -> at == 0 ? value : algebra.scale(value, at, 1);
      case AWAY -> algebra.abs(algebra.scale(value, at, 1));
      default -> algebra.bend(value, shape, at, to);
    };
  }
}
