package dev.preflab.experiments.policy;

import dev.preflab.rl.StepMatch;

import dev.preflab.core.Figures;
import dev.preflab.core.Progress;
import dev.preflab.core.Settings;
import dev.preflab.experiments.folder.RunFolder;
import dev.preflab.experiments.report.Report;
import dev.preflab.rl.Environment;
import dev.preflab.rl.ppo.RewardSource;
import dev.preflab.storage.SavedModel;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The command {@code policy}: PPO on the true reward, or on a saved one. */
public final class PolicyJob {
  /** What the command prints. */
  public record Result(
      String task,
      long seed,
      double policyReturn,
      long steps,
      double stepsPerSecond,
      String report) {}

  private PolicyJob() {}

  public static Result run(Settings settings, @Nullable Path out, Progress progress) {
    PolicySpec spec = PolicySpec.resolve(settings);
    String saved =
        settings.get("reward", "", "The folder of a learned reward; empty for the true reward.");
    RewardSource rewards = saved.isEmpty() ? RewardSource.TRUE : learned(Path.of(saved), spec);
    RunFolder folder = RunFolder.claim(out, "policy-" + spec.task(), settings);
    TrainedPolicy trained = TrainedPolicy.train(spec, rewards, progress);
    var result =
        new Result(
            spec.task(),
            spec.seed(),
            trained.meanReturn(),
            trained.curve().getLast().steps(),
            trained.stepsPerSecond(),
            folder.report().toString());
    var report =
        new Report(
            "PPO on %s, with %s"
                .formatted(spec.task(), saved.isEmpty() ? "the true reward" : "a learned reward"));
    report.tiles(
        List.of(
            new Report.Tile(
                "Policy return", Figures.of(result.policyReturn()), "true reward, test variant"),
            new Report.Tile(
                "Steps",
                Figures.count(result.steps()),
                Figures.count(Math.round(result.stepsPerSecond())) + " a second")));
    PolicyReport.add(report, trained, spec);
    trained.save(folder.path());
    folder.saveResult(result);
    report.settings(settings).write(folder.path());
    return result;
  }

  private static RewardSource learned(Path path, PolicySpec spec) {
    SavedModel saved = SavedModel.load(path);
    try (Environment environment = spec.problem().test().open(1)) {
      StepMatch match = saved.match("the reward in " + path, environment.spaces(), spec.task());
      return RewardSource.of(match.adapt(saved.scale().standardise(saved.model().evaluator())));
    }
  }
}
