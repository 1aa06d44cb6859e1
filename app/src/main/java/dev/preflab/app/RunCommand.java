package dev.preflab.app;

import dev.preflab.api.RunResult;
import dev.preflab.session.offline.RunScores;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    description =
        "Makes a dataset, asks questions, learns a reward, trains a policy on it, and writes a report.")
final class RunCommand implements Runnable {
  @Mixin TaskOption task;

  @Mixin MethodOption method;

  @Option(
      names = "--teacher",
      completionCandidates = Candidates.TeacherNames.class,
      paramLabel = "X",
      description = "The simulated teacher. Default: paper.")
  private @Nullable String teacher;

  @Option(
      names = "--budget",
      paramLabel = "N",
      description = "Questions to ask. Default: the paper's number for the task.")
  private @Nullable Integer budget;

  @Mixin NoPolicyOption noPolicy;

  @Mixin private FolderOption out;

  @Mixin private SettingOptions keys;
  @Mixin private Output output;

  @Override
  public void run() {
    output.run(
        keys.preflab("teacher", teacher, "budget", budget),
        preflab -> preflab.run(out.path()),
        RunCommand::text);
  }

  private static String text(RunResult result) {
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
            result.report())
        + Output.verdict(null, result.verdict());
  }
}
