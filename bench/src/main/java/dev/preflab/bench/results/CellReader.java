package dev.preflab.bench.results;

import dev.preflab.bench.runs.Outcome;
import dev.preflab.bench.stats.PreferenceGraph;
import dev.preflab.bench.store.Store;
import dev.preflab.bench.suite.Cell;
import dev.preflab.bench.suite.Grid;
import dev.preflab.bench.suite.Presentation;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a cell's runs one at a time, and keeps only what its tables need. */
final class CellReader {
  private final Cell cell;
  private final Presentation presentation;
  private final List<Long> seeds = new ArrayList<>();
  private final Map<String, List<Outcome.Score>> scores = new LinkedHashMap<>();
  private final Map<String, DoubleSummaryStatistics> metrics = new LinkedHashMap<>();
  private final Map<String, MeanCurve> curves = new LinkedHashMap<>();
  private final List<Double> minutes = new ArrayList<>();
  private List<int[]> firstGraph = List.of();

  CellReader(Cell cell, Grid grid, Store store) {
    this.cell = cell;
    this.presentation = grid.suite().presentation();
    for (long seed : grid.seeds()) {
      store.find(Outcome.SHELF, cell.key(seed)).ifPresent(outcome -> add(seed, outcome));
    }
  }

  private void add(long seed, Outcome outcome) {
    seeds.add(seed);
    outcome
        .scores()
        .forEach(score -> scores.computeIfAbsent(score.name(), _ -> new ArrayList<>()).add(score));
    outcome.metrics().forEach(this::addMetric);
    Optional.ofNullable(outcome.metrics().get("minutes")).ifPresent(minutes::add);
    outcome
        .curves()
        .forEach(
            (title, curve) ->
                curves.computeIfAbsent(title, _ -> new MeanCurve(curve.xLabel())).add(curve));
    if (presentation.graphs() && !outcome.preferenceGraph().isEmpty()) {
      new PreferenceGraph(outcome.preferenceGraph()).measures().forEach(this::addMetric);
      if (firstGraph.isEmpty()) {
        firstGraph = outcome.preferenceGraph();
      }
    }
  }

  private void addMetric(String name, double value) {
    metrics.computeIfAbsent(name, _ -> new DoubleSummaryStatistics()).accept(value);
  }

  /** Returns the result, tested against the baseline's unless that is null. */
  CellResult result(@Nullable CellResult baseline) {
    Map<String, ScoreResult> results = new LinkedHashMap<>();
    scores.forEach(
        (name, values) -> {
          ScoreResult result = ScoreResult.of(values, presentation.failsAt());
          results.put(name, baseline == null ? result : result.against(baseline.score(name)));
        });
    Map<String, Double> means = new LinkedHashMap<>();
    metrics.forEach((name, values) -> means.put(name, values.getAverage()));
    return new CellResult(
        cell.task(),
        cell.method(),
        cell.axes(),
        seeds,
        results.values().stream().findFirst().orElse(ScoreResult.EMPTY),
        results,
        means,
        presentation.published(cell.task(), cell.method()),
        minutes,
        cell,
        curves,
        firstGraph);
  }
}
