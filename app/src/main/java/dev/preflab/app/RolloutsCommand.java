package dev.preflab.app;

import dev.preflab.core.Figures;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "rollouts",
    description =
        "Writes a task's dataset: episodes of an untrained, a half-trained and a trained policy.")
final class RolloutsCommand implements Runnable {
  @Mixin TaskOption task;

  @Option(names = "--episodes", paramLabel = "N", description = "Episodes to write. Default: 640.")
  private @Nullable Integer episodes;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description =
          "A .csv, .npz or .h5 file, or (with no ending) a Minari folder. Default: a CSV under ./runs.")
  private @Nullable Path out;

  @Mixin private SettingOptions keys;
  @Mixin private Output output;

  @Override
  public void run() {
    output.run(
        keys.preflab("dataset.episodes", episodes),
        preflab -> preflab.rollouts(out),
        result ->
            Output.fields(
                "Episodes",
                Figures.count(result.episodes()),
                "Steps",
                Figures.count(result.steps()),
                "Written to",
                result.path()));
  }
}
