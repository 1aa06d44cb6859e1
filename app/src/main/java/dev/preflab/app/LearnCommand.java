package dev.preflab.app;

import dev.preflab.core.Settings;
import dev.preflab.experiments.learn.DataPaths;
import dev.preflab.experiments.learn.LearnJob;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "learn",
    description = "Learns a reward from a file, with stored answers or a simulated teacher.")
final class LearnCommand implements Runnable {
  @Parameters(
      paramLabel = "DATA",
      arity = "0..*",
      description = "Episodes, or a pair file that holds its own labels.")
  private @Nullable List<Path> data;

  @Option(
      names = "--labels",
      paramLabel = "FILE",
      description = "A CSV of answers, such as 'preflab labels' prints.")
  private @Nullable Path labels;

  @Option(
      names = "--teacher",
      completionCandidates = Candidates.TeacherNames.class,
      paramLabel = "X",
      description = "A simulated teacher, which answers from the data's rewards.")
  private @Nullable String teacher;

  @Mixin QuestionOptions questions;

  @Mixin MethodOption method;

  @Option(
      names = "--folds",
      paramLabel = "K",
      description = "Also measure accuracy on held-out answers, by K-fold cross-validation.")
  private @Nullable Integer folds;

  @Mixin private FolderOption out;

  @Mixin ColumnOptions columns;
  @Mixin private SettingOptions keys;
  @Mixin private Output output;

  @Override
  public void run() {
    Settings settings =
        keys.settings(
            DataPaths.KEY,
            data == null ? null : DataPaths.setting(data),
            "labels",
            labels,
            "teacher",
            teacher,
            "folds",
            folds);
    output.run(progress -> LearnJob.run(settings, out.path(), progress), LearnCommand::text);
  }

  private static String text(LearnJob.Result result) {
    return Output.fields(
            "Method",
            result.method(),
            "Labels",
            result.labels(),
            "Training accuracy",
            result.trainingAccuracy(),
            "Held-out accuracy",
            result.cvAccuracy(),
            "Seconds",
            result.seconds(),
            "Reward",
            result.out(),
            "Report",
            result.report())
        + Output.notes(result.notes());
  }
}
