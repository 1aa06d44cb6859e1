package dev.preflab.app;

import dev.preflab.api.Preflab;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that names the method. */
final class MethodOption implements KeyOptions {
  @Option(
      names = "--method",
      paramLabel = "M",
      completionCandidates = Candidates.MethodNames.class,
      description = "The method. Default: " + Preflab.DEFAULT_METHOD + ".")
  private @Nullable String method;

  @Override
  public void addTo(Flags flags) {
    flags.set("method", method);
  }
}
