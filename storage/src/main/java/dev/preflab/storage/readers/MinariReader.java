package dev.preflab.storage.readers;

import dev.preflab.storage.arrays.Hdf5File;
import java.util.List;
import java.util.function.Predicate;

/** Reads a Minari dataset in HDF5. */
final class MinariReader {
  static final String PREFIX = "episode_";

  private MinariReader() {}

  static Recording read(Hdf5File file, Predicate<String> named) {
    var metadata = new MinariMetadata(file.path());
    var groups =
        new EpisodeGroups(
            file,
            PREFIX,
            group ->
                EpisodeGroups.complete(
                    group,
                    Observations.read(group, "observations", named, metadata::shape),
                    Features.read(group, "actions", Recording.ACTION, metadata::isImage),
                    "terminations"));
    Observations observations = groups.first().observations();
    return new Recording(
        DataKind.MINARI,
        file.path(),
        metadata.describe(observations.columns(), "observations", Recording.UNNAMED_OBSERVATION),
        metadata.describe(groups.first().actions().columns(), "actions", Recording.ACTION),
        groups.episodes(),
        List.of(),
        observations.notes(),
        observations.imageShape());
  }
}
