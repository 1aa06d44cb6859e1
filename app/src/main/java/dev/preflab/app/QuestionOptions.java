package dev.preflab.app;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that shape the questions about a file's episodes. */
final class QuestionOptions implements KeyOptions {
  @Option(names = "--budget", paramLabel = "N", description = "Questions to ask. Default: 100.")
  private @Nullable Integer budget;

  @Option(
      names = "--clip-length",
      paramLabel = "L",
      description =
          "Steps in a clip, or 'episode'. Default: 25, 3 seconds of a video, or the median episode if that is shorter.")
  private @Nullable String clipLength;

  @Option(
      names = "--drop",
      paramLabel = "N",
      description = "Ask about whole episodes, to find the N worst, or a share such as 20%%.")
  private @Nullable String drop;

  @Override
  public void addTo(Flags flags) {
    flags.set("budget", budget);
    flags.set("drop", drop);
    flags.set("clip-length", clipLength);
  }
}
