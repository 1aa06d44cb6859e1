package dev.preflab.storage.readers;

import dev.preflab.storage.arrays.Hdf5File;
import java.util.List;

/** Reads robomimic's demonstrations. A raw file has only the simulator's states to observe. */
final class RobomimicReader {
  static final String PARENT = "data";
  static final String PREFIX = "demo_";

  private RobomimicReader() {}

  static Recording read(Hdf5File file) {
    var groups =
        new EpisodeGroups(
            file.group(PARENT),
            PREFIX,
            group ->
                EpisodeGroups.complete(
                    group,
                    observations(group).requireSome(file.path()),
                    Features.read(group, "actions", Recording.ACTION),
                    "dones"));
    EpisodeGroups.Content first = groups.first();
    return new Recording(
        DataKind.ROBOMIMIC,
        file.path(),
        first.observations().columns(),
        first.actions().columns(),
        groups.episodes(),
        List.of(),
        first.observations().notes());
  }

  private static Features observations(Hdf5File group) {
    Features observations = Features.read(group, "obs", Recording.UNNAMED_OBSERVATION);
    if (observations.isEmpty() && group.has("states")) {
      observations.add("states", group.array("states"), 1);
    }
    return observations;
  }
}
