package dev.preflab.app;

import dev.preflab.preferences.methods.Methods;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that names the method. */
final class MethodOption implements KeyOptions {
  @Option(
      names = "--method",
      paramLabel = "M",
      completionCandidates = Candidates.MethodNames.class,
      description = "The method. Default: " + Methods.DEFAULT + ".")
  private @Nullable String method;

  @Override
  public void addTo(Flags flags) {
    flags.set("method", method);
  }
}
