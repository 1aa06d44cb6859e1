package dev.preflab.bench.wishes;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.Episode;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * One quantity over the steps of a clip. The wishes are written in it, apart from any learner's
 * code.
 */
record Series(double[] values) {
  /** Returns a column of the clip: an observation's, or past those an action's. */
  static Series of(Clip clip, int column) {
    Episode episode = clip.episode();
    int observed = episode.observations().width();
    return new Series(
        IntStream.range(clip.start(), clip.end())
            .mapToDouble(
                t ->
                    column < observed
                        ? episode.observations().row(t)[column]
                        : episode.actions().row(t)[column - observed])
            .toArray());
  }

  Series map(DoubleUnaryOperator function) {
    return new Series(DoubleStream.of(values).map(function).toArray());
  }

  private Series with(Series other, DoubleBinaryOperator function) {
    return new Series(
        IntStream.range(0, values.length)
            .mapToDouble(t -> function.applyAsDouble(values[t], other.values[t]))
            .toArray());
  }

  Series plus(Series other) {
    return with(other, Double::sum);
  }

  Series minus(Series other) {
    return with(other, (a, b) -> a - b);
  }

  Series minus(double constant) {
    return map(value -> value - constant);
  }

  Series times(Series other) {
    return with(other, (a, b) -> a * b);
  }

  Series squared() {
    return times(this);
  }

  Series abs() {
    return map(Math::abs);
  }

  Series root() {
    return map(Math::sqrt);
  }

  Series wrapped() {
    return map(angle -> Math.IEEEremainder(angle, 2 * Math.PI));
  }

  Series below(double limit) {
    return map(value -> value < limit ? 1 : 0);
  }

  /** Returns 0 at {@code from}, 1 at {@code to}, and a straight line between. */
  Series ramp(double from, double to) {
    return map(value -> Math.clamp((value - from) / (to - from), 0, 1));
  }

  /**
   * dm_control's tolerance: 1 within the bounds, and a Gaussian that is 0.1 a margin beyond them.
   */
  Series tolerance(double low, double high, double margin) {
    return map(
        value -> Math.pow(0.1, Math.pow((value - Math.clamp(value, low, high)) / margin, 2)));
  }

  /** Returns each step's change from the one before; the first has none. */
  Series change() {
    return new Series(
        IntStream.range(0, values.length)
            .mapToDouble(t -> values[t] - values[Math.max(0, t - 1)])
            .toArray());
  }

  double sum() {
    return DoubleStream.of(values).sum();
  }

  double last() {
    return values[values.length - 1];
  }

  double max() {
    return DoubleStream.of(values).max().orElseThrow();
  }

  double min() {
    return DoubleStream.of(values).min().orElseThrow();
  }
}
