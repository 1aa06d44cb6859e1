package dev.preflab.api;

import dev.preflab.core.Figures;
import dev.preflab.labelling.desk.Status;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.model.Agreement;
import dev.preflab.reports.Report;
import dev.preflab.session.Session;
import dev.preflab.session.reward.StoredReward;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The top of the report of {@code label}: who answered, and how well they agree. */
final class LabelReport {
  private LabelReport() {}

  static Report begin(
      Session session,
      StoredReward reward,
      List<Exchange> answered,
      Status.RaterAgreement agreement) {
    Agreement training =
        Agreement.of(reward.saved().model(), reward.evidence().data().comparisons());
    List<Report.Tile> tiles = new ArrayList<>();
    tiles.add(
        new Report.Tile(
            "Answers",
            "%s of %s"
                .formatted(
                    Figures.count(answered.size()), Figures.count(session.schedule().budget())),
            "%d ties; %d skipped"
                .formatted(
                    training.pairs() - training.decisive(),
                    answered.stream()
                        .filter(exchange -> exchange.answer() == Choice.SKIP)
                        .count())));
    tiles.add(
        new Report.Tile(
            "Training accuracy",
            Figures.percent(training.accuracy()),
            "on the answers that it learned from"));

    if (agreement.pairs() > 0) {
      tiles.add(
          new Report.Tile(
              "Raters' agreement",
              Figures.percent((double) agreement.agreed() / agreement.pairs()),
              "%d of the %d pairs that two of them judged"
                  .formatted(agreement.agreed(), agreement.pairs())));
    }
    return new Report("%s on %s".formatted(session.recipe().name(), session.source().name()))
        .tiles(tiles);
  }

  static void addRaters(Report report, List<Exchange> answered) {
    List<List<String>> rows = new ArrayList<>(List.of(List.of("Rater", "Answers")));
    answered.stream()
        .collect(Collectors.groupingBy(Exchange::rater, TreeMap::new, Collectors.counting()))
        .forEach(
            (name, count) ->
                rows.add(
                    List.of(
                        name.isEmpty() ? "(a script with no name)" : name, Figures.count(count))));
    report.heading("Raters").table(rows);
  }
}
