package dev.preflab.preferences.explanations;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How the raters answer, apart from what they want.
 *
 * @param cuts the margin for ties, and then the leads at which each scale's levels meet
 * @param gains how sharply each scale tells leads apart
 * @param noises each rater's share of random answers
 */
record Habits(double[] cuts, double[] gains, double[] noises) {
  /** From too little noise, a fit would explain wrong answers by weak weights, and stay there. */
  private static final double FIRST_NOISE = 0.2;

  private static final double MAX_MARGIN = 20;

  /** A band whose answers all seem random would shrink until it rounds to nothing. */
  private static final double LEAST_BAND = 1e-3;

  /**
   * Returns where a fit starts: from no habits, or from those of a similar fit whose leads it
   * shrinks.
   */
  static Habits start(
      Contrasts contrasts, @Nullable Habits similar, double shrink, boolean allowsNoise) {
    double[] cuts =
        similar == null
            ? contrasts.firstCuts.stream().mapToDouble(cut -> cut).toArray()
            : similar.scaled(shrink).cuts;
    cuts[0] = contrasts.hasTies() ? Math.max(0.1, cuts[0]) : 0;
    return new Habits(
        cuts,
        similar == null
            ? DoubleStream.generate(() -> 1).limit(contrasts.scales()).toArray()
            : similar.gains,
        IntStream.range(0, contrasts.raters().size())
            .mapToDouble(
                rater ->
                    !allowsNoise
                        ? 0
                        : similar == null
                            ? FIRST_NOISE
                            : Math.max(FIRST_NOISE, similar.noises[rater]))
            .toArray());
  }

  Habits scaled(double factor) {
    return withCuts(DoubleStream.of(cuts).map(cut -> factor * cut).toArray());
  }

  /** No band shrinks to less than a quarter in one step, which keeps the cuts in order. */
  Habits withCutsMoved(Contrasts contrasts, double[] steps, double size) {
    List<Integer> scales = contrasts.scaleOfCut;
    double[] moved = new double[cuts.length];
    moved[0] =
        Math.clamp(cuts[0] + size * steps[0], cuts[0] / 4, contrasts.hasTies() ? MAX_MARGIN : 0);
    for (int cut = 1; cut < cuts.length; cut++) {
      double least =
          scales.get(cut).equals(scales.get(cut - 1))
              ? moved[cut - 1] + Math.max(LEAST_BAND, (cuts[cut] - cuts[cut - 1]) / 4)
              : Double.NEGATIVE_INFINITY;
      moved[cut] =
          Math.max(least, cuts[cut] + Math.clamp(size * steps[cut], -MAX_MARGIN, MAX_MARGIN));
    }
    return withCuts(moved);
  }

  Habits withCuts(double[] others) {
    return new Habits(others, gains, noises);
  }

  /** Returns the share of random answers of the more careful half of the raters. */
  double noise() {
    return DoubleStream.of(noises)
        .sorted()
        .skip(Math.max(0, noises.length - 1) / 2)
        .findFirst()
        .orElse(0);
  }
}
