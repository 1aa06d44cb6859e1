package dev.preflab.api;

import dev.preflab.core.Figures;
import dev.preflab.reports.Report;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.VideoColumns;
import java.util.ArrayList;
import java.util.List;

/** The top of the report of {@code learn}. */
final class LearnReport {
  private LearnReport() {}

  static Report begin(LearnSpec spec, Dataset dataset, LearnResult result) {
    List<Report.Tile> tiles = new ArrayList<>();
    if (result.cvAccuracy() != null) {
      tiles.add(
          new Report.Tile(
              "Cross-validated accuracy",
              Figures.percent(result.cvAccuracy()),
              spec.folds() + " folds; guessing gives 50%"));
    }
    if (result.trainingAccuracy() != null) {
      tiles.add(
          new Report.Tile(
              "Training accuracy",
              Figures.percent(result.trainingAccuracy()),
              "on the answers that it learned from"));
    }
    tiles.add(
        new Report.Tile(
            spec.teacher() == null ? "Labels" : "Simulated labels",
            Figures.count(result.labels()),
            "%d ties; %d more were skipped".formatted(result.ties(), result.skipped())));
    tiles.add(
        new Report.Tile(
            "Episodes",
            Figures.count(dataset.recorded().size()),
            "%s steps of %d observations"
                .formatted(
                    Figures.count(dataset.steps()),
                    VideoColumns.dropFrom(dataset.spaces()).observationSize())));
    var report = new Report("%s on %s".formatted(result.method(), spec.dataName())).tiles(tiles);
    result.notes().forEach(note -> report.finding(Report.Tone.NEUTRAL, "Note: " + note + "."));
    return report;
  }
}
