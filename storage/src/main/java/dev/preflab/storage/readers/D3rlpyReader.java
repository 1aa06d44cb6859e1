package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.storage.arrays.ArrayFile;
import dev.preflab.storage.arrays.NumericArray;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads what d3rlpy 2 dumps: arrays such as {@code observations_7}, side by side in one group. */
final class D3rlpyReader {
  static final String COUNT = "num_episodes";

  private D3rlpyReader() {}

  static Recording read(ArrayFile file, Predicate<String> named) {
    List<String> ids = EpisodeGroups.ids(file.children(""), "actions_");
    require(
        ids.size() == file.array(COUNT).values()[0],
        file.path() + ": 'num_episodes' is not the number of its episodes");
    Recording recording =
        EpisodeGroups.read(
            DataKind.D3RLPY,
            file.path(),
            ids,
            id -> {
              var content =
                  EpisodeGroups.Content.complete(
                      id,
                      file,
                      Observations.read(new Tuples(file), "observations_" + id, 1, named),
                      Features.actions(file, "actions_" + id, 1),
                      "rewards_" + id,
                      Map.of(),
                      0);
              Ending ending =
                  Ending.of(!StepArrays.flags(file.array("terminated_" + id), 1).isEmpty());
              return new EpisodeGroups.Content(
                  content.observations(),
                  content.actions(),
                  content.episode().map(episode -> episode.withEnding(ending)));
            });
    // d3rlpy takes whole numbers for choices, whatever their type.
    return recording.withColumns(
        recording.observations(),
        recording.actions().map(column -> column.holding(Column.Content.MAYBE_CHOICES, List.of())));
  }

  /** Shows the parts of a tuple, {@code observations_7_0} and so on, as a group. */
  private record Tuples(ArrayFile file) implements ArrayFile {
    private static final String PART = "/_index_";

    @Override
    public Path path() {
      return file.path();
    }

    @Override
    public List<String> children(String group) {
      return file.children(group);
    }

    @Override
    public boolean has(String name) {
      return file.has(name.replace(PART, "_"));
    }

    @Override
    public NumericArray array(String name) {
      return file.array(name.replace(PART, "_"));
    }

    @Override
    public List<String> arraysUnder(String name) {
      return has(name)
          ? List.of(name)
          : Stream.iterate(0, i -> i + 1).map(i -> name + PART + i).takeWhile(this::has).toList();
    }

    @Override
    public boolean holdsNumbers(String name) {
      return file.holdsNumbers(name.replace(PART, "_"));
    }
  }
}
