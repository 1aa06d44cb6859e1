package dev.preflab.api;

import dev.preflab.core.Settings;
import dev.preflab.rl.Dataset;
import dev.preflab.session.folder.RunFolder;
import dev.preflab.session.folder.SettingsFile;
import dev.preflab.session.offline.DatasetSettings;
import dev.preflab.session.offline.Expert;
import dev.preflab.session.offline.SnapshotDataset;
import dev.preflab.session.policy.PolicySpec;
import dev.preflab.storage.writers.DatasetWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The command {@code rollouts}: the dataset that {@code run} would learn from, as a file. */
final class RolloutsJob {

  private RolloutsJob() {}

  /**
   * Writes the dataset. With no path, it is a CSV, or an npz for images, in a new folder under
   * {@code ./runs}.
   */
  static RolloutsResult run(Setup setup, @Nullable Path out) {
    Settings settings = setup.settings();
    PolicySpec spec = PolicySpec.resolve(settings, setup.catalogue(settings)::task);
    DatasetSettings wanted = settings.section("dataset", DatasetSettings.STANDARD);
    settings.rejectUnknownKeys();
    boolean images = spec.problem().spaces().holdsImages();
    Path path = out;
    if (path == null) {
      Path folder = RunFolder.fresh("rollouts-" + spec.task());
      SettingsFile.write(folder, settings);
      path = folder.resolve(images ? "episodes.npz" : "episodes.csv");
    }
    DatasetWriter.check(path, images);
    Dataset dataset =
        SnapshotDataset.draw(spec, wanted, Expert.train(spec, wanted, setup.progress()));
    DatasetWriter.write(dataset, path);
    return new RolloutsResult(dataset.recorded().size(), dataset.steps(), path.toString());
  }
}
