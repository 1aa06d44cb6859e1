package dev.preflab.api;

import dev.preflab.core.Settings;
import dev.preflab.session.reward.ProgressSignal;
import dev.preflab.storage.SavedModel;
import dev.preflab.storage.datasets.LoadedData;
import dev.preflab.storage.readers.DataKind;
import dev.preflab.storage.writers.EpisodeScore;
import dev.preflab.storage.writers.EpisodeSignals;
import dev.preflab.storage.writers.OutputFormat;
import dev.preflab.storage.writers.RobomimicCopy;
import dev.preflab.video.DatasetCopies;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes robot datasets back in their own form, with a reward and a progress for each step. */
final class RobotCopies {
  private RobotCopies() {}

  static String repoId(Settings settings) {
    return settings.get(
        "repo-id", "", "What LeRobot will call a copy; empty for the last two parts of its path.");
  }

  /**
   * Says whether an output's name asks for the data's own form. A name such as door-v0 is Minari's.
   */
  static boolean suit(LoadedData data, Path out) {
    return data.recordings().size() == 1
        && switch (data.kind()) {
          case LEROBOT ->
              OutputFormat.of(out) == OutputFormat.MINARI && !out.toString().matches(".*-v\\d+");
          case ROBOMIMIC -> OutputFormat.of(out) == OutputFormat.HDF5;
          default -> false;
        };
  }

  /**
   * Writes the copy. Given the episodes to keep, LeRobot's has only those, and robomimic's a mask
   * of them.
   */
  static void write(
      SavedModel saved,
      LoadedData data,
      List<EpisodeScore> scores,
      @Nullable List<String> kept,
      String repoId,
      Path out) {
    List<EpisodeSignals> signals =
        ProgressSignal.of(saved.model(), data.dataset().episodes(), scores);
    Path source = data.recordings().getFirst().path();
    if (data.kind() == DataKind.ROBOMIMIC) {
      RobomimicCopy.write(source, signals, kept, out);
    } else {
      Set<String> wanted = kept == null ? null : Set.copyOf(kept);
      DatasetCopies.leRobot(
          source,
          signals.stream()
              .filter(episode -> wanted == null || wanted.contains(episode.id()))
              .toList(),
          repoId,
          out);
    }
  }
}
