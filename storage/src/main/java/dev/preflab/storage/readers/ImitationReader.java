package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.storage.Json;
import dev.preflab.storage.arrays.ArrayFile;
import dev.preflab.storage.arrays.ArrowFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/**
 * Reads the imitation library's files, in which each episode has one more observation than actions.
 */
final class ImitationReader {
  /** What Hugging Face's datasets library writes beside its Arrow files. */
  static final String STATE_FILE = "state.json";

  private ImitationReader() {}

  static Recording readArchive(ArrayFile file, Predicate<String> named) {
    double[] splits = file.array("indices").values();
    int steps = (int) file.array("acts").length();
    int[] lengths =
        IntStream.rangeClosed(0, splits.length)
            .map(
                i ->
                    (i < splits.length ? (int) splits[i] : steps)
                        - (i > 0 ? (int) splits[i - 1] : 0))
            .toArray();
    require(
        IntStream.of(lengths).allMatch(length -> length > 0),
        file.placeOf("indices") + ": its values must rise, and stay below the number of actions");
    return read(DataKind.IMITATION, file, lengths, 0, named);
  }

  /** Reads the folder that {@code imitation.data.serialize.save} writes. */
  static Recording readFolder(Path folder, Predicate<String> named) {
    List<Recording> shards = new ArrayList<>();
    List<RawEpisode> episodes = new ArrayList<>();
    for (JsonNode listed : Json.readObject(folder.resolve(STATE_FILE)).path("_data_files")) {
      Path file =
          folder.resolve(listed.path("filename").asString("").replaceFirst(".*[/\\\\]", ""));
      shards.add(readShard(file, episodes.size(), named));
      episodes.addAll(shards.getLast().episodes());
    }
    require(!shards.isEmpty(), folder + ": it holds no steps");
    require(
        shards.stream()
                .map(shard -> List.of(shard.observations(), shard.actions(), shard.imageShape()))
                .distinct()
                .count()
            == 1,
        folder + ": its files have different columns");
    return shards.getFirst().withEpisodes(episodes);
  }

  static Recording readShard(Path path, int firstId, Predicate<String> named) {
    Container.refusePointer(path);
    return ArrowFile.read(
        path,
        file -> {
          require(
              file.has("obs") && file.has("acts"),
              path
                  + ": of Arrow files, only those of imitation and of a Minari dataset's folder are read; save a table as Parquet");
          return read(
              DataKind.IMITATION_ARROW, file.joined(), file.lengths("acts"), firstId, named);
        });
  }

  private static Recording read(
      DataKind kind, ArrayFile file, int[] lengths, int firstId, Predicate<String> named) {
    Observations observations = Observations.read(file, "obs", 1, named);
    Features actions = Features.actions(file, "acts", 1);
    int steps = IntStream.of(lengths).sum();
    require(
        observations.rows() == steps + lengths.length,
        "%s: %d observations do not fit %d actions in %d episodes"
            .formatted(file.path(), observations.rows(), steps, lengths.length));
    var rewards = StepArrays.rewards(file, "rews", steps);
    // imitation sets its flag wherever the environment is done, at a time limit too.
    EpisodeEnds ends = EpisodeEnds.read(file, Map.of("terminal", Role.DONE), lengths.length);
    List<RawEpisode> episodes = new ArrayList<>();
    for (int i = 0, first = 0; i < lengths.length; first += lengths[i++]) {
      int[] rows = StepArrays.range(first, lengths[i]);
      if (rows.length > 0) {
        episodes.add(
            new RawEpisode(
                String.valueOf(firstId + i),
                observations.pick(StepArrays.range(first + i, rows.length)),
                actions.pick(rows),
                rewards.apply(rows),
                observations.pick(first + i + rows.length),
                ends.ending(new int[] {i})));
      }
    }
    return Recording.of(
        kind, file.path(), observations, actions.columns(), episodes, new Recording.Plain());
  }
}
