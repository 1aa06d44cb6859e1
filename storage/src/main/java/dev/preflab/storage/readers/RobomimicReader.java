package dev.preflab.storage.readers;

import dev.preflab.rl.Part;
import dev.preflab.rl.Rows;
import dev.preflab.storage.arrays.ExactRows;
import dev.preflab.storage.arrays.FloatTable;
import dev.preflab.storage.arrays.Hdf5File;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Reads robomimic's demonstrations. A raw file has only the simulator's states to observe. */
final class RobomimicReader {
  static final String PARENT = "data";
  static final String PREFIX = "demo_";
  private static final String STATES = "states";

  private RobomimicReader() {}

  static Recording read(Hdf5File file, Predicate<String> named) {
    Hdf5File parent = file.group(PARENT);
    Recording recording =
        EpisodeGroups.read(
            DataKind.ROBOMIMIC,
            file.path(),
            EpisodeGroups.ids(parent.children(""), PREFIX),
            id -> {
              Hdf5File group = parent.group(PREFIX + id);
              return EpisodeGroups.Content.complete(
                  id,
                  group,
                  observations(group, "obs", named),
                  Features.actions(group, "actions", 1),
                  "rewards",
                  Map.of("dones", Role.DONE),
                  0);
            });
    Columns columns = recording.observations();
    boolean raw = columns.all().stream().allMatch(column -> column.group().equals(STATES));
    return recording.withColumns(
        new Columns(columns.all(), columns.keyed(), raw || columns.flat()), recording.actions());
  }

  private static Observations observations(Hdf5File group, String path, Predicate<String> named) {
    Predicate<String> isImage = name -> Features.holdsImages(group, name, 1);
    if (!group.has(STATES)
        || group.children(path).stream()
            .anyMatch(name -> named.test(name) && isImage.test(path + "/" + name))) {
      return Observations.read(group, path, 1, named);
    }
    Features vectors = new Features(Part.OBSERVATION).addAll(group, path, 1, isImage);
    return vectors.isEmpty() ? vectors.add(List.of(STATES), group.array(STATES), 1) : vectors;
  }

  /** Adds each episode's final observation, which learning does not need. */
  static Recording withFinalObservations(
      Hdf5File file, Recording recording, Predicate<String> named) {
    Hdf5File parent = file.group(PARENT);
    return recording.withEpisodes(
        episode -> {
          Hdf5File group = parent.group(PREFIX + episode.id());
          if (!group.has("next_obs")) {
            return episode;
          }
          Observations next = Observations.read(group, "next_obs", 1, named);
          if (next.rows() != episode.length()
              || !next.columns().names().equals(recording.observations().names())) {
            return episode;
          }
          Rows last = next.pick(episode.length() - 1);
          return episode.withRows(
              episode.observations(),
              episode.actions(),
              next instanceof Features
                  ? FloatTable.ofRow(last.width(), column -> ExactRows.valueOf(last, 0, column))
                  : last);
        });
  }
}
