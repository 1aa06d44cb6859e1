package dev.preflab.bench.output;

import dev.preflab.core.Figures;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The figures in a table's cells. A missing one is empty. */
final class Numbers {
  private static final double SMALLEST_P = 0.001;

  private Numbers() {}

  static String meanAndSd(@Nullable Double mean, @Nullable Double sd) {
    return mean == null ? "" : Figures.of(mean) + (sd == null ? "" : " ± " + Figures.of(sd));
  }

  static String interval(List<Double> ends) {
    return ends.stream().map(Figures::of).collect(Collectors.joining(" to "));
  }

  static String share(@Nullable Double part, @Nullable Double whole) {
    return part == null || whole == null || whole <= 0 ? "" : Figures.percent(part / whole);
  }

  static String outOf(@Nullable Number count, @Nullable Number total) {
    return count == null || total == null ? "" : count.intValue() + "/" + total.intValue();
  }

  static String p(@Nullable Double p) {
    return p == null
        ? ""
        : p < SMALLEST_P ? "<" + SMALLEST_P : String.format(Locale.ROOT, "%.3f", p);
  }

  /** Three significant digits, or all of the whole part if it has more. */
  static String plain(@Nullable Double value) {
    if (value == null || !Double.isFinite(value)) {
      return "";
    }
    return Math.abs(value) >= 100
        ? Long.toString(Math.round(value))
        : BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
  }
}
