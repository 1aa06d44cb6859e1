package dev.preflab.reports;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** Draws a chart as SVG, for a paper or a notebook. */
public final class SvgChart {
  private static final int WIDTH = 400;
  private static final int LEFT = 62;
  private static final int RIGHT = 372;
  private static final int TOP = 30;
  private static final int BOTTOM = 220;
  private static final int LINE_HEIGHT = 16;
  private static final int STRIP_LEFT = 140;
  private static final int STRIP_HEIGHT = 24;
  private static final String GRID = "#e4e4e4";

  /** Okabe and Ito's, which the colour-blind can tell apart. */
  private static final List<String> COLOURS =
      List.of(
          "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999");

  /** A range that begins and ends on a tick, and where it lies in the picture. */
  private record Axis(double low, double high, double tick, int from, int to) {
    static Axis of(DoubleStream values, int from, int to) {
      DoubleSummaryStatistics range = values.filter(Double::isFinite).summaryStatistics();
      double least = range.getCount() == 0 ? 0 : range.getMin();
      double span = range.getMax() > least ? range.getMax() - least : Math.max(1, Math.abs(least));
      double power = Math.pow(10, Math.floor(Math.log10(span / 5)));
      double tick =
          DoubleStream.of(1, 2, 5, 10)
              .map(factor -> factor * power)
              .filter(size -> span / size <= 5)
              .min()
              .orElse(10 * power);
      return new Axis(
          Math.floor(least / tick) * tick, Math.ceil((least + span) / tick) * tick, tick, from, to);
    }

    double place(double value) {
      return Math.round(10 * (from + (to - from) * (value - low) / (high - low))) / 10.0;
    }

    DoubleStream ticks() {
      return LongStream.rangeClosed(Math.round(low / tick), Math.round(high / tick))
          .mapToDouble(i -> i * tick);
    }

    String label(double value) {
      return BigDecimal.valueOf(value)
          .setScale((int) -Math.floor(Math.log10(tick) + 1e-9), RoundingMode.HALF_EVEN)
          .toPlainString();
    }
  }

  private final StringBuilder svg = new StringBuilder();
  private final Axis across;

  /** Begins a picture with its title and its lower axis. */
  private SvgChart(String title, String xLabel, Axis across, int bottom, int height) {
    this.across = across;
    svg.append(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%1$s' height='%2$s' viewBox='0 0 %1$s %2$s' font-family='Helvetica, Arial, sans-serif' font-size='12'><rect width='100%%' height='100%%' fill='white'/>"
            .formatted(WIDTH, height));
    text(WIDTH / 2.0, 18, "text-anchor='middle' font-weight='bold'", title);
    across
        .ticks()
        .forEach(
            x -> {
              rule(across.place(x), TOP, across.place(x), bottom, GRID);
              text(across.place(x), bottom + 15, "text-anchor='middle'", across.label(x));
            });
    text((across.from + across.to) / 2.0, bottom + 34, "text-anchor='middle'", xLabel);
  }

  public static String of(Chart chart) {
    int lines = chart.lines().size();
    var picture =
        new SvgChart(
            chart.title(),
            chart.xLabel(),
            Axis.of(DoubleStream.of(chart.x()), LEFT, RIGHT),
            BOTTOM,
            BOTTOM + 44 + (lines > 1 ? LINE_HEIGHT * Math.ceilDiv(lines, 2) : 0));
    picture.drawLines(chart);
    return picture.svg + "</svg>";
  }

  /** Values of one kind, with their mean's interval, which may be empty. */
  public record Strip(String name, List<Double> values, List<Double> interval) {}

  /** Draws a row for each strip: a dot for each value, and a bar for the interval. */
  public static String of(String title, String label, List<Strip> strips) {
    int bottom = TOP + STRIP_HEIGHT * strips.size();
    var picture =
        new SvgChart(
            title,
            label,
            Axis.of(
                strips.stream().flatMap(strip -> strip.values.stream()).mapToDouble(value -> value),
                STRIP_LEFT,
                RIGHT),
            bottom,
            bottom + 44);
    IntStream.range(0, strips.size())
        .forEach(
            i ->
                picture.drawStrip(
                    strips.get(i),
                    TOP + STRIP_HEIGHT * (i + 0.5),
                    COLOURS.get(i % COLOURS.size())));
    return picture.svg + "</svg>";
  }

  private void drawStrip(Strip strip, double y, String colour) {
    text(STRIP_LEFT - 8, y + 4, "text-anchor='end'", strip.name);
    strip.values.forEach(
        value ->
            svg.append(
                "<circle cx='%s' cy='%s' r='3' fill='%s' opacity='0.45'/>"
                    .formatted(across.place(value), y, colour)));
    if (!strip.interval.isEmpty()) {
      rule(
          across.place(strip.interval.getFirst()),
          y,
          across.place(strip.interval.getLast()),
          y,
          "black");
    }
    strip.values.stream()
        .mapToDouble(value -> value)
        .average()
        .ifPresent(mean -> rule(across.place(mean), y - 7, across.place(mean), y + 7, "black"));
  }

  private void drawLines(Chart chart) {
    Axis up =
        Axis.of(
            chart.lines().stream()
                .flatMap(line -> Stream.of(line.y(), line.low(), line.high()))
                .flatMapToDouble(DoubleStream::of),
            BOTTOM,
            TOP);
    up.ticks()
        .forEach(
            y -> {
              rule(LEFT, up.place(y), RIGHT, up.place(y), GRID);
              text(LEFT - 5, up.place(y) + 4, "text-anchor='end'", up.label(y));
            });
    text(
        -(TOP + BOTTOM) / 2.0,
        14,
        "text-anchor='middle' transform='rotate(-90)'",
        chart.yLabel().isEmpty() ? chart.title() : chart.yLabel());
    Function<double[], List<String>> points =
        values ->
            IntStream.range(0, values.length)
                .filter(i -> Double.isFinite(values[i]))
                .mapToObj(i -> across.place(chart.x()[i]) + "," + up.place(values[i]))
                .toList();
    for (int i = 0; i < chart.lines().size(); i++) {
      Chart.Line line = chart.lines().get(i);
      String colour = COLOURS.get(i % COLOURS.size());
      svg.append(
          "<polygon points='%s %s' fill='%s' opacity='0.15'/>"
              .formatted(
                  String.join(" ", points.apply(line.low())),
                  String.join(" ", points.apply(line.high()).reversed()),
                  colour));
      svg.append(
          "<polyline points='%s' fill='none' stroke='%s' stroke-width='1.8'/>"
              .formatted(String.join(" ", points.apply(line.y())), colour));
      if (chart.lines().size() > 1) {
        int x = LEFT + i % 2 * (RIGHT - LEFT) / 2;
        int y = BOTTOM + 52 + Math.floorDiv(i, 2) * LINE_HEIGHT;
        rule(x, y - 4, x + 16, y - 4, colour);
        text(x + 20, y, "", line.name());
      }
    }
  }

  private void rule(double x1, double y1, double x2, double y2, String colour) {
    svg.append(
        "<path d='M%s %sL%s %s' stroke='%s' stroke-width='1.5'/>"
            .formatted(x1, y1, x2, y2, colour));
  }

  private void text(double x, double y, String style, String words) {
    svg.append(
        "<text x='%s' y='%s' %s>%s</text>"
            .formatted(x, y, style, StringEscapeUtils.escapeXml10(words)));
  }
}
