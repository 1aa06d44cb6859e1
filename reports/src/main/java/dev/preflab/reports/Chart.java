package dev.preflab.reports;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** Lines over one x axis. */
public record Chart(String title, String xLabel, String yLabel, double[] x, List<Line> lines) {
  /** Takes a title that says what is measured. */
  public Chart(String title, String xLabel, double[] x, List<Line> lines) {
    this(title, xLabel, "", x, lines);
  }

  public Chart measuring(String label) {
    return new Chart(title, xLabel, label, x, lines);
  }

  /**
   * One line, with a value for each x; NaN leaves a gap.
   *
   * @param low the lower edge of a band around the line; empty for none
   */
  public record Line(String name, double[] y, double[] low, double[] high) {
    public Line(String name, double[] y) {
      this(name, y, new double[0], new double[0]);
    }
  }

  /** Returns a chart of one value of each item against another. */
  public static <T> Chart of(
      String title, String xLabel, List<T> items, ToDoubleFunction<T> x, ToDoubleFunction<T> y) {
    return new Chart(
        title,
        xLabel,
        items.stream().mapToDouble(x).toArray(),
        List.of(new Line(title, items.stream().mapToDouble(y).toArray())));
  }
}
