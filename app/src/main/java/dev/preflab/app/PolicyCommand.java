package dev.preflab.app;

import dev.preflab.core.Figures;
import dev.preflab.core.Settings;
import dev.preflab.experiments.policy.PolicyJob;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "policy", description = "Trains PPO on a task's true reward, or on a learned one.")
final class PolicyCommand implements Runnable {
  @Mixin TaskOption task;

  @Option(
      names = "--reward",
      paramLabel = "DIR",
      description = "The folder of a learned reward. Default: the true reward.")
  private @Nullable Path reward;

  @Option(
      names = "--steps",
      paramLabel = "N",
      description = "Environment steps. Default: the task's.")
  private @Nullable Long steps;

  @Mixin private FolderOption out;

  @Mixin private SettingOptions keys;
  @Mixin private Output output;

  @Override
  public void run() {
    Settings settings = keys.settings("reward", reward, "steps", steps);
    output.run(
        progress -> PolicyJob.run(settings, out.path(), progress),
        result ->
            Output.fields(
                "Policy return",
                result.policyReturn(),
                "Steps",
                Figures.count(result.steps()),
                "Steps a second",
                Figures.count(Math.round(result.stepsPerSecond())),
                "Report",
                result.report()));
  }
}
