package dev.preflab.experiments.label;

import dev.preflab.experiments.folder.RunFolder;
import dev.preflab.experiments.folder.SettingsFile;
import dev.preflab.experiments.learn.DataPaths;
import dev.preflab.labelling.store.LabelStore;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Finds the folder of a labelling, which unlike a run's is opened again and again. */
final class LabelFolder {
  private static final int HASH_DIGITS = 8;
  private static final int LONGEST_NAME = 60;

  private LabelFolder() {}

  /**
   * Returns the user's choice or else the data's own folder, and refuses one of another command.
   */
  static Path choose(@Nullable Path out, DataPaths data) {
    Path folder = out == null ? standard(data) : out;
    Path settings = folder.resolve(SettingsFile.FILE_NAME);
    boolean isLabelling =
        Files.exists(folder.resolve(LabelStore.FILE_NAME))
            && (!Files.exists(settings) || SettingsFile.read(settings).containsKey(DataPaths.KEY));
    if (!isLabelling) {
      RunFolder.requireUnused(folder);
    }
    return folder;
  }

  /** It depends on the data's paths alone, so that the same command resumes. */
  private static Path standard(DataPaths data) {
    List<Path> paths =
        data.paths().stream().map(path -> path.toAbsolutePath().normalize()).sorted().toList();
    String hash =
        UUID.nameUUIDFromBytes(paths.toString().getBytes(StandardCharsets.UTF_8)).toString();
    String name = String.valueOf(paths.getFirst().getFileName()).replaceAll("[^A-Za-z0-9.-]+", "-");
    return Path.of(
        "runs",
        "label-%s-%s"
            .formatted(
                name.substring(0, Math.min(name.length(), LONGEST_NAME)),
                hash.substring(0, HASH_DIGITS)));
  }
}
