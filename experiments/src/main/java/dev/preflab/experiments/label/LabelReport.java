package dev.preflab.experiments.label;

import dev.preflab.core.Figures;
import dev.preflab.experiments.report.Report;
import dev.preflab.labelling.desk.Status;
import dev.preflab.labelling.session.Fit;
import dev.preflab.preferences.model.Agreement;
import java.util.ArrayList;
import java.util.List;

/** The top of the report of {@code label}: who answered, and how well they agree. */
final class LabelReport {
  private LabelReport() {}

  static Report begin(LabelSpec spec, Fit fit) {
    Status status = fit.status();
    Agreement training = Agreement.of(fit.model(), fit.answers());
    List<Report.Tile> tiles = new ArrayList<>();
    tiles.add(
        new Report.Tile(
            "Answers",
            "%s of %s"
                .formatted(Figures.count(fit.exchanges().size()), Figures.count(status.budget())),
            "%d ties; %d skipped"
                .formatted(
                    training.pairs() - training.decisive(),
                    fit.exchanges().size() - training.pairs())));
    tiles.add(
        new Report.Tile(
            "Training accuracy",
            Figures.percent(training.accuracy()),
            "on the answers that it learned from"));
    Status.RaterAgreement agreement = status.agreement();
    if (agreement.pairs() > 0) {
      tiles.add(
          new Report.Tile(
              "Raters' agreement",
              Figures.percent((double) agreement.agreed() / agreement.pairs()),
              "%d of the %d pairs that two of them judged"
                  .formatted(agreement.agreed(), agreement.pairs())));
    }
    return new Report("%s on %s".formatted(spec.recipe().name(), spec.data().name())).tiles(tiles);
  }

  static void addRaters(Report report, Status status) {
    List<List<String>> rows = new ArrayList<>(List.of(List.of("Rater", "Answers")));
    for (Status.RaterCount rater : status.raters()) {
      if (rater.answers() > 0) {
        rows.add(
            List.of(
                rater.name().isEmpty() ? "(a script with no name)" : rater.name(),
                Figures.count(rater.answers())));
      }
    }
    report.heading("Raters").table(rows);
  }
}
