package dev.preflab.api;

import dev.preflab.core.Figures;
import dev.preflab.core.Settings;
import dev.preflab.reports.PolicyReport;
import dev.preflab.reports.Report;
import dev.preflab.rl.RememberingEnvironment;
import dev.preflab.rl.StepReward;
import dev.preflab.session.folder.PolicyFile;
import dev.preflab.session.folder.RunFolder;
import dev.preflab.session.policy.PolicySpec;
import dev.preflab.session.policy.TrainedPolicy;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The command {@code policy}: a policy for the true reward, or for a saved one. */
final class PolicyJob {

  private PolicyJob() {}

  static PolicyResult run(Setup setup, @Nullable Path out) {
    Settings settings = setup.settings();
    PolicySpec spec = PolicySpec.withAnyLearner(settings, setup.catalogue(settings)::task);
    String saved = rewardFolder(settings);
    Reward reward = saved.isEmpty() ? null : Reward.load(Path.of(saved));
    StepReward rewards =
        reward == null
            ? null
            : reward.forTraining("the reward in " + saved, spec, setup.observer());
    settings.rejectUnknownKeys();
    try (RunFolder folder = RunFolder.claim(out, "policy-" + spec.task(), settings)) {
      TrainedPolicy trained = TrainedPolicy.train(spec, rewards, setup.progress());
      var result =
          new PolicyResult(
              spec.task(),
              spec.seed(),
              trained.meanReturn(),
              trained.curve().getLast().steps(),
              trained.stepsPerSecond(),
              folder.report().toString());
      var report =
          new Report(
              "%s on %s, with %s"
                  .formatted(
                      spec.learnerName(),
                      spec.task(),
                      saved.isEmpty() ? "the true reward" : "a learned reward"));
      report.tiles(
          List.of(
              new Report.Tile(
                  "Policy return", Figures.of(result.policyReturn()), "true reward, test variant"),
              new Report.Tile(
                  "Steps",
                  Figures.count(result.steps()),
                  Figures.count(Math.round(result.stepsPerSecond())) + " a second")));
      PolicyReport.add(report, trained, spec);
      PolicyFile.save(trained.policy(), folder.path());
      if (reward != null && RememberingEnvironment.memoryIn(trained.policy().spaces()) > 0) {
        // The policy is of no use without this very reward's memory.
        reward.saved().save(folder.path());
      }
      report.settings(settings).write(folder.path());
      return folder.finish(result);
    }
  }

  static String rewardFolder(Settings settings) {
    return settings.get("reward", "", "The folder of a learned reward; empty for the true reward.");
  }
}
