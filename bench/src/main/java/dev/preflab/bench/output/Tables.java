package dev.preflab.bench.output;

import dev.preflab.bench.output.Table.Column;
import dev.preflab.bench.results.CellResult;
import dev.preflab.bench.results.Results;
import dev.preflab.bench.results.ScoreResult;
import dev.preflab.bench.suite.Axis;
import dev.preflab.bench.suite.Presentation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Lays out a suite's results. Every format shows these tables. */
record Tables(Results results) {
  /** The level at which the IMPEC paper's Table 1 marks a mean. */
  private static final double MARKED_P = 0.1;

  private static final String PUBLISHED = "published";
  static final String PLANNER = "planner_return";

  List<Table> all() {
    return Stream.concat(
            results.scoreNames().stream().map(this::overview),
            details(results.metricNames()).stream())
        .toList();
  }

  /** Returns each score's statistics, then the means of these metrics. */
  List<Table> details(List<String> metrics) {
    List<Table> tables = new ArrayList<>();
    results.scoreNames().forEach(score -> tables.add(statistics(score)));
    if (metrics.stream().anyMatch(results.metricNames()::contains)) {
      tables.add(metrics(metrics));
    }
    if (results.cells().stream().anyMatch(cell -> !cell.minutes().isEmpty())) {
      tables.add(runs());
    }
    return tables;
  }

  /** The layout of the paper's Table 1: a column for each method. */
  Table overview(String score) {
    List<List<String>> rows = new ArrayList<>();
    List<String> header = new ArrayList<>(labelColumns().stream().map(Column::header).toList());
    results.rows().getFirst().forEach(cell -> header.add(cell.method()));
    outsiders().forEach(method -> header.add(method + ", published"));
    rows.add(header);
    for (List<CellResult> row : results.rows()) {
      List<String> ours = new ArrayList<>(row.getFirst().cell().row());
      List<String> theirs = new ArrayList<>(ours);
      theirs.set(0, score.equals(PLANNER) ? "(the paper's policies)" : "(the paper's)");
      for (CellResult cell : row) {
        ScoreResult result = cell.score(score);
        ours.add(marked(result.mean(), result.sd(), result.pValue()));
        theirs.add(
            marked(cell.paper().get("mean"), cell.paper().get("sd"), cell.paper().get("p_value")));
      }
      for (String method : outsiders()) {
        ours.add(
            Numbers.plain(
                results
                    .suite()
                    .presentation()
                    .published(row.getFirst().task(), method)
                    .get(PUBLISHED)));
        theirs.add("");
      }
      rows.add(ours);
      if (isMain(score) && row.stream().anyMatch(cell -> cell.paper().containsKey("mean"))) {
        rows.add(theirs);
      }
    }
    return new Table(
        words(score),
        "Mean ± standard deviation over %s. † is above %s with p at most %s."
                .formatted(seedCount(), results.suite().baseline(), MARKED_P)
            + onPaper(score),
        rows);
  }

  private String seedCount() {
    int seeds = results.suite().seeds();
    boolean complete = results.cells().stream().allMatch(cell -> cell.seeds().size() == seeds);
    return (complete ? "" : "the stored runs (some are missing) of ")
        + seeds
        + (seeds == 1 ? " seed" : " seeds");
  }

  private String onPaper(String score) {
    boolean shown =
        isMain(score)
            && results.cells().stream().anyMatch(cell -> cell.paper().containsKey("mean"));
    return !shown
        ? ""
        : " The paper's figures are from its own runs"
            + (score.equals(PLANNER)
                ? ", and are the returns of trained policies, which a planner's may exceed."
                : ".");
  }

  private static String marked(@Nullable Double mean, @Nullable Double sd, @Nullable Double p) {
    return Numbers.meanAndSd(mean, sd) + (p != null && p <= MARKED_P ? " †" : "");
  }

  private Table statistics(String score) {
    List<Column<CellResult>> columns = cellColumns();
    BiConsumer<String, Function<ScoreResult, String>> ours =
        (header, text) -> columns.add(new Column<>(header, cell -> text.apply(cell.score(score))));
    BiConsumer<String, Function<Map<String, Double>, String>> theirs =
        (header, text) ->
            columns.add(
                new Column<>(header, cell -> isMain(score) ? text.apply(cell.paper()) : ""));
    ours.accept("Runs", result -> Integer.toString(result.returns().size()));
    ours.accept("Mean ± sd", result -> Numbers.meanAndSd(result.mean(), result.sd()));
    ours.accept("95% interval", result -> Numbers.interval(result.interval()));
    ours.accept("Of best", result -> Numbers.share(result.mean(), result.best()));
    ours.accept("p", result -> Numbers.p(result.pValue()));
    theirs.accept("Paper's p", paper -> Numbers.plain(paper.get("p_value")));
    ours.accept("Failed", result -> Numbers.outOf(result.failures(), result.returns().size()));
    theirs.accept(
        "Paper's failed", paper -> Numbers.outOf(paper.get("failures"), paper.get("runs")));
    ours.accept("p (failed)", result -> Numbers.p(result.failuresPValue()));
    theirs.accept("Paper's p (failed)", paper -> Numbers.plain(paper.get("failures_p_value")));
    Double failsAt = results.suite().presentation().failsAt();
    return Table.of(
        words(score) + ": statistics",
        "Bootstrap interval of the mean. One-sided tests against %s: Student's for the mean, Boschloo's for failures. A run fails at %s or less."
                .formatted(
                    results.suite().baseline(),
                    failsAt == null ? "half of the best" : Numbers.plain(failsAt))
            + onPaper(score),
        results.cells(),
        columns);
  }

  private Table metrics(List<String> names) {
    List<Column<CellResult>> columns = cellColumns();
    for (String name : names) {
      columns.add(new Column<>(words(name), cell -> Numbers.plain(cell.metrics().get(name))));
      columns.add(new Column<>("Paper's", cell -> Numbers.plain(cell.paper().get(name))));
    }
    return Table.of("Other measures", "Means over the seeds.", results.cells(), columns);
  }

  private Table runs() {
    List<Column<CellResult>> columns = cellColumns();
    Function<List<Double>, String> listed =
        values -> values.stream().map(Numbers::plain).collect(Collectors.joining("; "));
    columns.add(
        new Column<>(
            words(results.scoreNames().getFirst()), cell -> listed.apply(cell.main().returns())));
    columns.add(new Column<>("Minutes", cell -> listed.apply(cell.minutes())));
    return Table.of(
        "Each run",
        "In the order of the seeds, from %d.".formatted(results.suite().firstSeed()),
        results.cells(),
        columns);
  }

  /** Returns the methods of others, whose published figures stand beside ours. */
  private List<String> outsiders() {
    return results.suite().presentation().paper().stream()
        .filter(entry -> entry.figures().containsKey(PUBLISHED))
        .map(Presentation.Published::method)
        .distinct()
        .toList();
  }

  private List<Column<CellResult>> labelColumns() {
    List<Column<CellResult>> columns =
        new ArrayList<>(List.of(new Column<>("Task", CellResult::task)));
    for (Axis axis : results.suite().axes()) {
      columns.add(
          new Column<>(words(axis.name()), cell -> cell.axes().getOrDefault(axis.name(), "")));
    }
    return columns;
  }

  private List<Column<CellResult>> cellColumns() {
    List<Column<CellResult>> columns = labelColumns();
    columns.add(new Column<>("Method", CellResult::method));
    return columns;
  }

  private boolean isMain(String score) {
    return score.equals(results.scoreNames().getFirst());
  }

  /** Turns {@code policy_return} into "Policy return". */
  static String words(String name) {
    return StringUtils.capitalize(name.replace('_', ' '));
  }
}
