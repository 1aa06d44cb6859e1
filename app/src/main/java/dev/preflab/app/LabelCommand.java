package dev.preflab.app;

import dev.preflab.core.Settings;
import dev.preflab.experiments.label.LabelJob;
import dev.preflab.experiments.learn.DataPaths;
import dev.preflab.storage.datasets.ColumnChoice;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "label",
    description =
        "Serves a page on which people compare clips, and learns a reward from their answers.")
final class LabelCommand implements Callable<Integer> {
  @Parameters(paramLabel = "DATA", arity = "0..*", description = "The episodes.")
  private @Nullable List<Path> data;

  @Option(
      names = "--instructions",
      paramLabel = "TEXT",
      description = "What raters are told to prefer.")
  private @Nullable String instructions;

  @Mixin QuestionOptions questions;

  @Mixin MethodOption method;

  @Option(
      names = "--videos",
      paramLabel = "FILE",
      description = "A CSV with the columns episode, path, start_seconds and fps.")
  private @Nullable Path videos;

  @Option(
      names = "--cameras",
      paramLabel = "NAMES",
      description = "The cameras of a LeRobot dataset to show. Default: all.")
  private @Nullable String cameras;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description =
          "The folder for the answers and the reward; one that has some is resumed. Default: the data's own under ./runs.")
  private @Nullable Path out;

  @Mixin private AddressOptions listening;
  @Mixin ColumnOptions columns;
  @Mixin private SettingOptions keys;
  @Mixin private Output output;

  @Override
  public Integer call() throws InterruptedException {
    Settings settings =
        keys.settings(
            DataPaths.KEY,
            data == null ? null : DataPaths.setting(data),
            "instructions",
            instructions,
            "videos",
            videos,
            ColumnChoice.CAMERAS_KEY,
            cameras);
    output.run(
        _ -> LabelJob.start(settings, out, listening.address(), output::notice),
        result ->
            Output.fields(
                "Open in a browser",
                result.url(),
                "Answers and reward",
                result.out(),
                "To stop",
                "Ctrl-C; the same command resumes"));
    Thread.currentThread().join(); // The page is served until the program is told to end.
    return 0;
  }
}
