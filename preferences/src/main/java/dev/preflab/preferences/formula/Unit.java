package dev.preflab.preferences.formula;

import java.util.stream.IntStream;

/**
 * A hidden unit of a radial-basis network: exp(−Σ ((input − centre) × slope)²).
 *
 * @param centres of each of the columns and then, if there are twice as many, of their changes
 */
public record Unit(int[] inputs, float[] centres, float[] slopes) implements Signal {
  public boolean seesChanges() {
    return centres.length > inputs.length;
  }

  @Override
  public <T> T in(Algebra<T> algebra) {
    T sum = squaredGap(algebra, 0);
    for (int i = 1; i < centres.length; i++) {
      sum = algebra.plus(sum, squaredGap(algebra, i));
    }
    return algebra.bend(sum, Shape.FADE, 1, 0);
  }

  private <T> T squaredGap(Algebra<T> algebra, int i) {
    return algebra.square(algebra.scale(input(algebra, i), centres[i], slopes[i]));
  }

  public <T> T input(Algebra<T> algebra, int i) {
    return i < inputs.length
        ? algebra.column(inputs[i])
        : algebra.change(Operand.of(inputs[i - inputs.length]));
  }

  @Override
  public IntStream columns() {
    return IntStream.of(inputs);
  }

  @Override
  public IntStream rememberedColumns() {
    return seesChanges() ? columns() : IntStream.empty();
  }
}
