package dev.preflab.preferences.formula;

/**
 * The operations that formulas are made of. Each signal is written once in them, and so is the same
 * whether it is evaluated, put into words or exported. No result is used twice, so an operation may
 * overwrite its operands.
 */
public interface Algebra<T> {
  /** Returns a column of the encoded step: an observation's, or past those an action's. */
  T column(int index);

  T one();

  /** Returns a signal less its value at the step before; 0 at an episode's first step. */
  T change(Signal signal);

  T plus(T left, T right);

  T minus(T left, T right);

  T times(T left, T right);

  /** Returns {@code (value - centre) × factor}. */
  T scale(T value, float centre, float factor);

  /** Returns the angle nearest to zero that differs from this one by whole periods. */
  T wrap(T angle, float period);

  T abs(T value);

  T square(T value);

  T root(T value);

  /** Returns a value in a shape other than {@link Shape#PLAIN} and {@link Shape#AWAY}. */
  T bend(T value, Shape shape, float at, float to);

  /** Returns a quantity. Override it to treat its operands all at once. */
  default T quantity(Quantity quantity) {
    return quantity.spelledOut(this);
  }
}
