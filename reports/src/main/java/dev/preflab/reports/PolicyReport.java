package dev.preflab.reports;

import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.ppo.Iteration;
import dev.preflab.session.policy.PolicySpec;
import dev.preflab.session.policy.TrainedPolicy;
import dev.preflab.tasks.Tasks;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A trained policy's part of a report. */
public final class PolicyReport {
  /** The scripts that draw built-in tasks in a report. */
  public static final List<String> TASK_SCRIPTS =
      List.of(Tasks.SCENES_SCRIPT, "dev/preflab/reports/task-blocks.js");

  private static final int MAX_CURVE_POINTS = 500;

  private record Shown(double trueReturn, List<float[]> observations) {}

  private PolicyReport() {}

  /** Adds evaluation episodes of the policy, and its learning curves. */
  public static void add(Report report, TrainedPolicy trained, PolicySpec spec) {
    boolean rewarded =
        trained.evaluation().recorded().stream().anyMatch(episode -> episode.trueReturn() != 0)
            || trained.curve().stream()
                .anyMatch(point -> Objects.requireNonNullElse(point.trueReturn(), 0.0) != 0);
    if (trained.evaluation().spaces().holdsImages()) {
      PolicyFilm.addObserved(report, trained.evaluation());
    } else {
      spec.problem()
          .test()
          .camera()
          .ifPresentOrElse(
              camera ->
                  PolicyFilm.add(
                      report,
                      camera,
                      trained.evaluation(),
                      spec.seeds().child("policy").child("evaluation")),
              () -> addScenes(report, trained));
    }
    addCurves(report, trained.curve(), rewarded);
  }

  private static void addScenes(Report report, TrainedPolicy trained) {
    List<RecordedEpisode> ranked =
        trained.evaluation().recorded().stream()
            .sorted(Comparator.comparingDouble(RecordedEpisode::trueReturn))
            .toList();
    List<Shown> shown =
        Stream.of(ranked.getFirst(), ranked.get(ranked.size() / 2), ranked.getLast())
            .map(
                item ->
                    new Shown(
                        item.trueReturn(),
                        IntStream.range(0, item.episode().length())
                            .mapToObj(item.episode().observations()::row)
                            .toList()))
            .toList();
    report
        .heading("The trained policy")
        .text("Its worst, median and best of %d test episodes.".formatted(ranked.size()));
    report.block(
        "episodes",
        Map.of("names", trained.evaluation().spaces().observationNames(), "episodes", shown),
        TASK_SCRIPTS.toArray(String[]::new));
  }

  /** Adds diagnostics and, if the environment ever paid anything, the learning curve. */
  private static void addCurves(Report report, List<Iteration> iterations, boolean rewarded) {
    int every = Math.ceilDiv(iterations.size(), MAX_CURVE_POINTS);
    List<Iteration> curve =
        IntStream.range(0, iterations.size())
            .filter(i -> i % every == 0)
            .mapToObj(iterations::get)
            .toList();
    BiFunction<String, ToDoubleFunction<Iteration>, Chart> chart =
        (title, value) ->
            Chart.of(title, "Steps", curve, iteration -> (double) iteration.steps(), value);
    report.charts(
        Stream.of(
                chart.apply(
                    "True return while training",
                    iteration ->
                        rewarded
                            ? Objects.requireNonNullElse(iteration.trueReturn(), Double.NaN)
                            : Double.NaN),
                chart.apply("Entropy", Iteration::entropy),
                chart.apply(
                    "Explained variance", iteration -> Math.max(-1, iteration.explainedVariance())),
                chart.apply("KL divergence", Iteration::kl),
                chart.apply("Clip fraction", Iteration::clipFraction),
                chart.apply("Value loss", Iteration::valueLoss))
            .filter(
                drawn -> DoubleStream.of(drawn.lines().getFirst().y()).anyMatch(Double::isFinite))
            .toList());
  }
}
