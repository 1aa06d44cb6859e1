package dev.preflab.app;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that names the folder of a new run. */
final class FolderOption {
  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The folder for the results. Default: a new one under ./runs.")
  private @Nullable Path path;

  @Nullable Path path() {
    return path;
  }
}
