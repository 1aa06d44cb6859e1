package dev.preflab.preferences.formula;

import java.util.stream.IntStream;

/** A column, less another unless that is {@link #NONE}, less a set point. */
public record Operand(int column, int minus, float centre) implements Signal {
  public static final int NONE = -1;

  public static Operand of(int column) {
    return new Operand(column, NONE, 0);
  }

  public Operand around(float setPoint) {
    return new Operand(column, minus, setPoint);
  }

  @Override
  public <T> T in(Algebra<T> algebra) {
    T value =
        minus == NONE
            ? algebra.column(column)
            : algebra.minus(algebra.column(column), algebra.column(minus));
    return centre == 0 ? value : algebra.scale(value, centre, 1);
  }

  @Override
  public IntStream columns() {
    return minus == NONE ? IntStream.of(column) : IntStream.of(column, minus);
  }

  @Override
  public IntStream rememberedColumns() {
    return IntStream.empty();
  }
}
