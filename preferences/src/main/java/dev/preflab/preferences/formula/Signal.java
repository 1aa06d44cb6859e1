package dev.preflab.preferences.formula;

import java.util.stream.IntStream;

/** A number for each step, made from its columns and from those of the step before. */
public sealed interface Signal permits Operand, Product, Unit {
  <T> T in(Algebra<T> algebra);

  /** Returns the columns that it reads. */
  IntStream columns();

  /** Returns the columns that it also reads at the step before. */
  IntStream rememberedColumns();
}
