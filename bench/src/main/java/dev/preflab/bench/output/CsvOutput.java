package dev.preflab.bench.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.preflab.bench.results.CellResult;
import dev.preflab.bench.results.Results;
import dev.preflab.bench.results.ScoreResult;
import dev.preflab.storage.csv.CsvText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The results as CSV, with every digit. */
record CsvOutput(Results results) {

  /** Writes a row for each cell and score. */
  void writeCells(Path file) throws IOException {
    List<String> metrics = results.metricNames();
    List<String> published = results.names(CellResult::paper);
    try (CsvWriter csv = CsvWriter.builder().build(file)) {
      List<String> header =
          header(
              "score",
              "runs",
              "mean",
              "sd",
              "interval_low",
              "interval_high",
              "best",
              "p_value",
              "failures",
              "failures_p_value");
      metrics.forEach(name -> header.add(CsvText.guard(name)));
      published.forEach(name -> header.add("paper_" + name));
      csv.writeRecord(header);
      for (CellResult cell : results.cells()) {
        cell.scores()
            .keySet()
            .forEach(score -> csv.writeRecord(cellRow(cell, score, metrics, published)));
      }
    }
  }

  private List<String> cellRow(
      CellResult cell, String score, List<String> metrics, List<String> published) {
    ScoreResult result = cell.score(score);
    List<Double> interval = result.interval();
    List<String> row = labels(cell);
    row.add(score);
    Stream.of(
            result.returns().size(),
            result.mean(),
            result.sd(),
            interval.isEmpty() ? null : interval.getFirst(),
            interval.isEmpty() ? null : interval.getLast(),
            result.best(),
            result.pValue(),
            result.failures(),
            result.failuresPValue())
        .forEach(figure -> row.add(Objects.toString(figure, "")));
    metrics.forEach(name -> row.add(Objects.toString(cell.metrics().get(name), "")));
    boolean main = score.equals(results.scoreNames().getFirst());
    published.forEach(name -> row.add(main ? Objects.toString(cell.paper().get(name), "") : ""));
    return row;
  }

  /** Writes a row for each run. */
  void writeRuns(Path file) throws IOException {
    List<String> scores = results.scoreNames();
    try (CsvWriter csv = CsvWriter.builder().build(file)) {
      List<String> header = header("seed");
      header.addAll(scores);
      csv.writeRecord(header);
      for (CellResult cell : results.cells()) {
        for (int run = 0; run < cell.seeds().size(); run++) {
          List<String> row = labels(cell);
          row.add(cell.seeds().get(run).toString());
          for (String score : scores) {
            List<Double> returns = cell.score(score).returns();
            row.add(returns.size() == cell.seeds().size() ? returns.get(run).toString() : "");
          }
          csv.writeRecord(row);
        }
      }
    }
  }

  private List<String> header(String... rest) {
    List<String> header = new ArrayList<>(List.of("task"));
    results.suite().axes().forEach(axis -> header.add(CsvText.guard(axis.name())));
    header.add("method");
    header.addAll(List.of(rest));
    return header;
  }

  private static List<String> labels(CellResult cell) {
    return Stream.concat(cell.cell().row().stream(), Stream.of(cell.method()))
        .map(CsvText::guard)
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
