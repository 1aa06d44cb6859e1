package dev.preflab.app;

import dev.preflab.api.LearnResult;
import dev.preflab.api.Preflab;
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

  @Mixin FeedbackOptions feedback;

  @Option(
      names = "--teacher",
      completionCandidates = Candidates.TeacherNames.class,
      paramLabel = "X",
      description = "A simulated teacher, which answers from the data's rewards.")
  private @Nullable String teacher;

  @Mixin AskOption ask;
  @Mixin QuestionOptions questions;

  @Mixin MethodOption method;

  @Option(
      names = "--folds",
      paramLabel = "K",
      description = "Also measure accuracy on held-out answers, by K-fold cross-validation.")
  private @Nullable Integer folds;

  @Mixin private FolderOption out;

  @Option(names = "--repair", description = "Learn a correction to the data's own reward.")
  private @Nullable Boolean repair;

  @Option(
      names = "--videos",
      paramLabel = "FILE",
      description = "A CSV with the columns episode, path, start_seconds and fps.")
  private @Nullable Path videos;

  @Mixin VideoOptions video;
  @Mixin ColumnOptions columns;
  @Mixin private SettingOptions keys;
  @Mixin private Output output;

  @Override
  public void run() {
    Preflab given =
        keys.preflab(
            "teacher", teacher, "folds", folds, "repair", repair, "video.manifest", videos);
    output.run(
        data == null ? given : given.data(data),
        preflab -> preflab.learn(out.path()),
        LearnCommand::text);
  }

  private static String text(LearnResult result) {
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
        + Output.notes(result.notes())
        + Output.verdict(result.formula(), result.verdict());
  }
}
