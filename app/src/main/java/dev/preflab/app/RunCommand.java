package dev.preflab.app;

import dev.preflab.core.Settings;
import dev.preflab.experiments.offline.RunJob;
import dev.preflab.experiments.offline.RunScores;
import dev.preflab.preferences.methods.Methods;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    description =
        "Makes a dataset, asks questions, learns a reward, trains a policy on it, and writes a report.")
final class RunCommand implements Runnable {
  @Option(names = "--task", paramLabel = "T", description = "The task; 'preflab tasks' lists them.")
  private @Nullable String task;

  @Option(
      names = "--method",
      paramLabel = "M",
      description = "The method. Default: " + Methods.DEFAULT + ".")
  private @Nullable String method;

  @Option(
      names = "--teacher",
      paramLabel = "X",
      description = "The simulated teacher. Default: paper.")
  private @Nullable String teacher;

  @Option(
      names = "--budget",
      paramLabel = "N",
      description = "Questions to ask. Default: the paper's number for the task.")
  private @Nullable Integer budget;

  @Option(names = "--no-policy", description = "Score the reward with the planner alone.")
  private boolean noPolicy;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The folder for the results. Default: a new one under ./runs.")
  private @Nullable Path out;

  @Mixin private SettingOptions keys;
  @Mixin private Output output;

  @Override
  public void run() {
    Settings settings =
        keys.settings(
            "task",
            task,
            "method",
            method,
            "teacher",
            teacher,
            "budget",
            budget,
            "train-policy",
            noPolicy ? false : null);
    output.run(progress -> RunJob.run(settings, out, progress), RunCommand::text);
  }

  private static String text(RunJob.Result result) {
    RunScores scores = result.scores();
    return Output.fields(
        "Task",
        scores.task(),
        "Method",
        scores.method(),
        "Questions",
        scores.queries(),
        "Wrong answers",
        scores.wrongAnswers(),
        "Best return",
        scores.optimalReturn(),
        "Planner return",
        scores.plannerReturn(),
        "Policy return",
        scores.policyReturn(),
        "Steps on lava",
        scores.lavaSteps(),
        "Seconds",
        result.seconds(),
        "Report",
        result.report());
  }
}
