package dev.preflab.storage.readers;

import dev.preflab.storage.arrays.Hdf5File;
import java.util.List;
import java.util.function.Predicate;

/** Reads robomimic's demonstrations. A raw file has only the simulator's states to observe. */
final class RobomimicReader {
  static final String PARENT = "data";
  static final String PREFIX = "demo_";

  private RobomimicReader() {}

  static Recording read(Hdf5File file, Predicate<String> named) {
    var groups =
        new EpisodeGroups(
            file.group(PARENT),
            PREFIX,
            group ->
                EpisodeGroups.complete(
                    group,
                    observations(group, named),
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
        first.observations().notes(),
        first.observations().imageShape());
  }

  private static Observations observations(Hdf5File group, Predicate<String> named) {
    boolean imageNamed =
        group.children("obs").stream()
            .anyMatch(name -> named.test(name) && Features.holdsImages(group, "obs/" + name));
    if (imageNamed || !group.has("states")) {
      return Observations.read(group, "obs", named);
    }
    Features observations = Features.read(group, "obs", Recording.UNNAMED_OBSERVATION);
    if (observations.isEmpty()) {
      observations.add("states", group.array("states"), 1);
    }
    return observations;
  }
}
