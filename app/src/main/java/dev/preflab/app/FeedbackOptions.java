package dev.preflab.app;

import dev.preflab.api.Preflab;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name feedback which exists already. */
final class FeedbackOptions implements KeyOptions {
  @Option(
      names = "--labels",
      paramLabel = "FILE",
      description = "A CSV of comparisons, ratings, success marks or ranks; may be repeated.")
  private @Nullable List<Path> labels;

  @Option(
      names = "--demonstrations",
      paramLabel = "DATA",
      description = "Episodes that do the task well; may be repeated.")
  private @Nullable List<Path> demonstrations;

  @Override
  public void addTo(Flags flags) {
    flags.set("labels", labels == null ? null : Preflab.paths(labels));
    flags.set("demonstrations", demonstrations == null ? null : Preflab.paths(demonstrations));
  }
}
