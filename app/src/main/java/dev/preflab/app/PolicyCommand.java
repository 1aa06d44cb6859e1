package dev.preflab.app;

import dev.preflab.core.Figures;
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
    output.run(
        keys.preflab("reward", reward, "steps", steps),
        preflab -> preflab.policy(out.path()),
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
