package dev.preflab.app;

import dev.preflab.api.Preflab;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a command that runs a reward on data, and may copy that. */
final class CopyOptions {
  @Option(names = "--force", order = 60, description = "Replace files that preflab did not write.")
  boolean force;

  @Option(
      names = "--repo-id",
      order = 61,
      paramLabel = "NAME",
      description = "What LeRobot will call the copy. Default: the last two parts of its path.")
  private @Nullable String repoId;

  @Option(
      names = "--videos",
      order = 62,
      paramLabel = "FILE",
      description = "A CSV with the columns episode, path, start_seconds and fps.")
  private @Nullable Path videos;

  @Option(
      names = "--device",
      order = 63,
      paramLabel = "NAME",
      description = "PyTorch's device for the encoder, such as cuda. Default: cpu.")
  private String device = "cpu";

  @Mixin PythonOption python;

  Preflab preflab() {
    Preflab preflab =
        Preflab.withDefaults()
            .set("video.device", device)
            .set("repo-id", repoId == null ? "" : repoId);
    return videos == null ? preflab : preflab.set("video.manifest", videos);
  }
}
