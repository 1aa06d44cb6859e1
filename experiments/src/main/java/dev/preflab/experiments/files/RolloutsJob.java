package dev.preflab.experiments.files;

import dev.preflab.core.Progress;
import dev.preflab.core.Settings;
import dev.preflab.experiments.folder.RunFolder;
import dev.preflab.experiments.offline.DatasetSettings;
import dev.preflab.experiments.offline.Expert;
import dev.preflab.experiments.offline.SnapshotDataset;
import dev.preflab.experiments.policy.PolicySpec;
import dev.preflab.rl.Dataset;
import dev.preflab.storage.writers.DatasetWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The command {@code rollouts}: the dataset that {@code run} would learn from, as a file. */
public final class RolloutsJob {
  /** What the command prints. */
  public record Result(int episodes, long steps, String path) {}

  private RolloutsJob() {}

  /**
   * Writes the dataset. With no path, it is a CSV, or an npz for images, in a new folder under
   * {@code ./runs}.
   */
  public static Result run(Settings settings, @Nullable Path out, Progress progress) {
    PolicySpec spec = PolicySpec.resolve(settings);
    DatasetSettings wanted = settings.section("dataset", DatasetSettings.STANDARD);
    settings.rejectUnknownKeys();
    boolean images = spec.problem().holdsImages();
    Path path =
        out == null
            ? RunFolder.claim(null, "rollouts-" + spec.task(), settings)
                .path()
                .resolve(images ? "episodes.npz" : "episodes.csv")
            : out;
    DatasetWriter.check(path, images);
    Dataset dataset = SnapshotDataset.draw(spec, wanted, Expert.train(spec, wanted, progress));
    DatasetWriter.write(dataset, path);
    return new Result(dataset.recorded().size(), dataset.steps(), path.toString());
  }
}
