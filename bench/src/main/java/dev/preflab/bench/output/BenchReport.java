package dev.preflab.bench.output;

import dev.preflab.bench.results.CellResult;
import dev.preflab.bench.results.MeanCurve;
import dev.preflab.bench.results.Results;
import dev.preflab.bench.results.ScoreResult;
import dev.preflab.bench.stats.PreferenceGraph;
import dev.preflab.reports.Chart;
import dev.preflab.reports.Report;
import dev.preflab.reports.SvgChart;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A suite's page: its tables, with plots of the scores, the curves and the graphs. */
final class BenchReport {
  private static final String SCRIPT = "dev/preflab/bench/output/bench-blocks.js";

  /** The layout's time grows with the square of the nodes, and more would be a blot. */
  private static final int MOST_DRAWN_EDGES = 5000;

  private static final int MOST_DRAWN_GRAPHS = 12;
  private static final int LONGEST_NAME = 80;

  private record Strip(String method, ScoreResult score, @Nullable Double paperMean) {}

  private record StripPlot(String title, List<Strip> strips) {}

  private record Drawing(String title, List<double[]> nodes, List<int[]> edges) {}

  private final Results results;
  private final Report report;

  /** The plots as SVG, by the names of their files. */
  private final Map<String, String> plots = new LinkedHashMap<>();

  private BenchReport(Results results) {
    this.results = results;
    this.report = new Report(results.suite().presentation().title());
  }

  static BenchReport of(Results results) {
    var page = new BenchReport(results);
    var tables = new Tables(results);
    page.report.text(results.suite().presentation().description());
    for (String score : results.scoreNames()) {
      page.addTable(tables.overview(score));
      page.addStrips(score);
    }
    results.names(CellResult::curves).forEach(page::addCurves);
    page.addGraphs();
    tables.details(results.metricNames()).forEach(page::addTable);
    return page;
  }

  Map<String, String> plots() {
    return plots;
  }

  /** Writes the page, with links to these files beside it. */
  void write(Path folder, List<String> files) {
    report.heading("Files").block("links", files).write(folder);
  }

  private void keep(String name, String svg) {
    plots.put(
        "%02d-%s.svg"
            .formatted(
                plots.size() + 1,
                StringUtils.left(
                    name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-"), LONGEST_NAME)),
        svg);
  }

  private void addTable(Table table) {
    report.heading(table.title()).text(table.caption()).table(table.rows());
  }

  private void addStrips(String score) {
    for (List<CellResult> row : results.rows()) {
      String name = row.getFirst().cell().rowName();
      keep(
          score + " " + name,
          SvgChart.of(
              name,
              Tables.words(score),
              row.stream()
                  .map(
                      cell ->
                          new SvgChart.Strip(
                              cell.method(),
                              cell.score(score).returns(),
                              cell.score(score).interval()))
                  .toList()));
    }
    boolean main = score.equals(results.scoreNames().getFirst()) && !score.equals(Tables.PLANNER);
    Function<CellResult, Strip> strip =
        cell -> new Strip(cell.method(), cell.score(score), main ? cell.paper().get("mean") : null);
    report
        .text(
            "A dot for each seed, with the mean and its 95% interval. A dashed line is the best possible, and a diamond the paper's mean.")
        .block(
            "strips",
            results.rows().stream()
                .map(
                    row ->
                        new StripPlot(
                            row.getFirst().cell().rowName(), row.stream().map(strip).toList()))
                .toList(),
            SCRIPT);
  }

  private void addCurves(String title) {
    List<Chart> charts =
        results.rows().stream()
            .flatMap(row -> chart(row, title).stream())
            .map(chart -> chart.measuring(title))
            .toList();
    charts.forEach(chart -> keep(title + " " + chart.title(), SvgChart.of(chart)));
    report
        .heading(title)
        .text("The mean over the seeds, with a band of one standard error.")
        .charts(charts);
  }

  private static Optional<Chart> chart(List<CellResult> row, String title) {
    Map<String, MeanCurve> curves = new LinkedHashMap<>();
    for (CellResult cell : row) {
      MeanCurve curve = cell.curves().get(title);
      if (curve != null) {
        curves.put(cell.method(), curve);
      }
    }
    double[] xs =
        curves.values().stream()
            .flatMap(curve -> curve.xs().stream())
            .mapToDouble(x -> x)
            .distinct()
            .sorted()
            .toArray();
    List<Chart.Line> lines = new ArrayList<>();
    curves.forEach(
        (method, curve) ->
            lines.add(new Chart.Line(method, curve.at(xs, 0), curve.at(xs, -1), curve.at(xs, 1))));
    return curves.values().stream()
        .findFirst()
        .map(curve -> new Chart(row.getFirst().cell().rowName(), curve.xLabel(), xs, lines));
  }

  private void addGraphs() {
    List<CellResult> drawn =
        results.cells().stream()
            .filter(cell -> !cell.graph().isEmpty() && cell.graph().size() <= MOST_DRAWN_EDGES)
            .limit(MOST_DRAWN_GRAPHS)
            .toList();
    if (!drawn.isEmpty()) {
      report
          .heading("The preference graphs")
          .text(
              "A node is a clip, and an edge a preference, asked or derived. Edges that lie in a triangle are red.")
          .block("graphs", drawn.parallelStream().map(BenchReport::drawing).toList(), SCRIPT);
    }
  }

  private static Drawing drawing(CellResult cell) {
    return new Drawing(
        "%s on %s, seed %d"
            .formatted(cell.method(), cell.cell().rowName(), cell.seeds().getFirst()),
        new PreferenceGraph(cell.graph()).layout(),
        cell.graph());
  }
}
