package dev.preflab.reports;

import static java.util.Objects.requireNonNull;

import dev.preflab.core.Figures;
import dev.preflab.preferences.model.Agreement;
import dev.preflab.preferences.strategies.Chain;
import dev.preflab.preferences.strategies.ChainHistory;
import dev.preflab.session.offline.OfflineRun;
import dev.preflab.session.offline.RunScores;
import dev.preflab.session.policy.PolicySpec;
import dev.preflab.tasks.grid.GridRules;
import dev.preflab.tasks.grid.RewardMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The parts of a report that show an offline run. */
public final class RunReport {
  private static final String[] SCRIPTS = PolicyReport.TASK_SCRIPTS.toArray(String[]::new);

  private RunReport() {}

  /** Starts the report with what shows at a glance whether the reward was confused. */
  public static Report begin(OfflineRun run, PolicySpec spec, boolean usable) {
    GridRules grid = spec.problem().grid();
    RunScores scores = run.scores();
    var report =
        new Report("%s on %s, seed %d".formatted(scores.method(), scores.task(), scores.seed()));
    List<Report.Tile> tiles = new ArrayList<>();
    if (scores.plannerReturn() != null && scores.optimalReturn() != null) {
      boolean policyFailed =
          scores.policyReturn() != null && scores.policyReturn() <= scores.optimalReturn() / 2;
      addVerdict(report, scores.plannerReturn() / scores.optimalReturn(), policyFailed);
      if (usable != (scores.plannerReturn() >= 0.9 * scores.optimalReturn())) {
        report.finding(
            usable ? Report.Tone.BAD : Report.Tone.NEUTRAL,
            usable
                ? "The verdict sees only the answers and the logged steps, and here it missed a fault. Go by the true return."
                : "The verdict sees only the answers and the logged steps, which leave room for doubt. The true return shows that the reward is sound.");
      }
      tiles.add(
          new Report.Tile(
              "Best return", Figures.of(scores.optimalReturn()), "planning on the true reward"));
      tiles.add(
          new Report.Tile(
              "Planner return",
              Figures.of(scores.plannerReturn()),
              "planning on the learned reward"));
    }
    if (scores.policyReturn() != null) {
      tiles.add(
          new Report.Tile(
              "Policy return", Figures.of(scores.policyReturn()), "PPO on the learned reward"));
    }
    tiles.add(
        new Report.Tile(
            "Questions",
            Figures.count(scores.queries()),
            "%d answered wrongly; %s preferences"
                .formatted(scores.wrongAnswers(), Figures.count(scores.preferences()))));
    report.tiles(tiles);
    if (grid != null) {
      report
          .heading("True and learned reward")
          .text(
              "The mean reward in each cell, from blue (least) to orange (most). In a reward that is not confused, the lower row looks like the upper.");
      report.block(
          "maps",
          Map.of(
              "names",
              grid.spaces().observationNames(),
              "maps",
              RewardMap.of(grid, spec.problem().onStates(run.reward().model().evaluator()))),
          SCRIPTS);
    }
    if (run.policy() != null) {
      PolicyReport.add(report, run.policy(), spec);
    }
    addLearning(report, run);
    addChains(report, run);
    return report;
  }

  private static void addVerdict(Report report, double share, boolean policyFailed) {
    String earns =
        " The best policy for it earns " + Figures.percent(share) + " of the best true return.";
    if (share >= 0.9 && policyFailed) {
      report.finding(
          Report.Tone.NEUTRAL, "The reward peaks at the goal, but PPO settled elsewhere." + earns);
    } else if (share >= 0.9) {
      report.finding(Report.Tone.GOOD, "The reward learned the goal." + earns);
    } else if (share > 0.5) {
      report.finding(Report.Tone.NEUTRAL, "The reward is partly confused." + earns);
    } else {
      report.finding(Report.Tone.BAD, "The reward is confused." + earns);
    }
  }

  private static void addLearning(Report report, OfflineRun run) {
    List<Agreement> curve =
        run.fits().stream()
            .map(fit -> Agreement.of(fit.model(), run.reward().data().comparisons()))
            .toList();
    List<Integer> fits = IntStream.range(0, curve.size()).boxed().toList();
    report
        .heading("Learning the reward")
        .text("Each fit, measured on all of the run's answers, including those that came later.");
    report.charts(
        List.of(
            Chart.of("Loss", "Fit", fits, fit -> fit + 1, fit -> curve.get(fit).meanLoss()),
            Chart.of("Accuracy", "Fit", fits, fit -> fit + 1, fit -> curve.get(fit).accuracy()),
            Chart.of(
                "Questions asked",
                "Fit",
                fits,
                fit -> fit + 1,
                fit -> run.fits().get(fit).questions())));
  }

  private static void addChains(Report report, OfflineRun run) {
    List<Chain> chains = new ChainHistory(run.session().log().exchanges()).chains();
    if (chains.isEmpty()) {
      return;
    }

    report
        .heading("The preference chains")
        .text(
            "One chain to a row, best first. Each box is a bucket of episodes that tied, shown by their true returns.");
    for (Chain chain : chains) {
      report.block(
          "chain",
          chain.buckets().stream()
              .map(
                  bucket ->
                      bucket.stream()
                          .map(
                              clip ->
                                  IntStream.range(clip.start(), clip.end())
                                      .mapToDouble(
                                          t ->
                                              requireNonNull(
                                                  run.session()
                                                      .source()
                                                      .recorded(clip.episode())
                                                      .rewards())[t])
                                      .sum())
                          .toList())
              .toList(),
          SCRIPTS);
    }
  }
}
