package dev.preflab.api;

import dev.preflab.core.Figures;
import dev.preflab.reports.Chart;
import dev.preflab.reports.Report;
import dev.preflab.session.online.OnlineSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The top of the report of {@code teach}. */
final class TeachReport {
  private TeachReport() {}

  static Report begin(OnlineSpec spec, TeachResult result, Map<Long, Double> progress) {
    List<Report.Tile> tiles = new ArrayList<>();
    if (result.policyReturn() != null) {
      tiles.add(
          new Report.Tile(
              "Policy return", Figures.of(result.policyReturn()), "the environment's own reward"));
    }
    if (spec.budget() > 0) {
      tiles.add(
          result.wrongAnswers() == null
              ? new Report.Tile(
                  "Answers",
                  Figures.count(result.queries()),
                  "of a budget of " + Figures.count(spec.budget()))
              : new Report.Tile(
                  "Simulated answers",
                  Figures.count(result.queries()),
                  result.wrongAnswers() + " of them wrong"));
    }
    tiles.add(
        new Report.Tile(
            "Steps",
            Figures.count(result.steps()),
            Figures.of(100 * result.labelledStepShare()) + "% of them labelled"));
    var report =
        new Report(
                "Teaching %s with %s, seed %d"
                    .formatted(result.task(), result.method(), result.seed()))
            .tiles(tiles);
    if (result.queries() < spec.budget()) {
      report.finding(
          Report.Tone.NEUTRAL,
          "The run was stopped early. 'preflab teach --out %s' goes on with it."
              .formatted(result.out()));
    }
    if (progress.size() > 1) {
      report.charts(
          List.of(
              Chart.of(
                      "Progress by the learned reward",
                      "Steps",
                      List.copyOf(progress.entrySet()),
                      point -> point.getKey().doubleValue(),
                      Map.Entry::getValue)
                  .measuring("Mean return of a clip")));
    }
    return report;
  }
}
