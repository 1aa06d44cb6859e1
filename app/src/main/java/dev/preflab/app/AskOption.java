package dev.preflab.app;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

final class AskOption implements KeyOptions {
  @Option(
      names = "--ask",
      paramLabel = "KIND",
      description = "pairs, rankings, ratings or success. Default: pairs.")
  private @Nullable String kind;

  @Override
  public void addTo(Flags flags) {
    flags.set("ask", kind);
  }
}
