package dev.preflab.preferences.formula;

import java.util.List;
import java.util.stream.IntStream;

/**
 * What a term is about: a column, a distance, or the size of a group of columns.
 *
 * @param change whether it takes each operand's change since the step before
 * @param period after which each operand wraps round, as an angle does; 0 for none
 */
public record Quantity(List<Operand> operands, Norm norm, boolean change, float period) {
  /** How the operands are added up. */
  public enum Norm {
    SUM,
    ABS,
    SQUARES,
    /** The root of the sum of squares. */
    LENGTH
  }

  public Quantity {
    operands = List.copyOf(operands);
    norm = norm == Norm.LENGTH && operands.size() == 1 ? Norm.ABS : norm;
  }

  public static Quantity of(Norm norm, List<Operand> operands) {
    return new Quantity(operands, norm, false, 0);
  }

  public static Quantity of(Norm norm, Operand operand) {
    return of(norm, List.of(operand));
  }

  public Quantity with(List<Operand> others) {
    return new Quantity(others, norm, change, period);
  }

  public Quantity with(Norm other) {
    return new Quantity(operands, other, change, period);
  }

  public Quantity changing(boolean on) {
    return new Quantity(
        on ? operands.stream().map(operand -> operand.around(0)).toList() : operands,
        norm,
        on,
        period);
  }

  public Quantity wrapping(float newPeriod) {
    return new Quantity(operands, norm, change, newPeriod);
  }

  public IntStream columns() {
    return operands.stream().flatMapToInt(Operand::columns);
  }

  /** Returns it operand by operand. */
  public <T> T spelledOut(Algebra<T> algebra) {
    T sum = summand(algebra, operands.getFirst());
    for (int i = 1; i < operands.size(); i++) {
      sum = algebra.plus(sum, summand(algebra, operands.get(i)));
    }
    return norm == Norm.LENGTH ? algebra.root(sum) : sum;
  }

  private <T> T summand(Algebra<T> algebra, Operand operand) {
    return size(algebra, change ? algebra.change(operand) : operand.in(algebra));
  }

  /** Returns what an operand's value, or its change, adds to the sum. */
  public <T> T size(Algebra<T> algebra, T value) {
    T wrapped = period > 0 ? algebra.wrap(value, period) : value;
    return switch (norm) {
      case SUM -> wrapped;
      case ABS -> algebra.abs(wrapped);
      case SQUARES, LENGTH -> algebra.square(wrapped);
    };
  }
}
