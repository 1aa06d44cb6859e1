package dev.preflab.storage.writers;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.arrays.ArrayContent;
import dev.preflab.storage.arrays.Hdf5File;
import dev.preflab.storage.arrays.Hdf5Writer;
import dev.preflab.storage.readers.MinariMetadata;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Writes a Minari dataset: from episodes, or from another one with new rewards. */
final class MinariFolder {
  /** The release of Minari whose layout this follows. */
  private static final String MINARI_VERSION = "0.5.3";

  private static final String EPISODE = "episode_";
  private static final JsonMapper JSON = MinariMetadata.PYTHON_JSON;

  private final Path folder;
  private final Path dataFile;

  private final String trailer;

  MinariFolder(Path folder, String trailer) {
    this.trailer = trailer;
    this.folder = folder;
    dataFile = dataFileIn(folder);
  }

  static Path dataFileIn(Path folder) {
    return folder.resolve("data").resolve(MinariMetadata.DATA_FILE_NAME);
  }

  /** Throws if the folder holds a dataset that preflab did not write. */
  static void requireFree(Path folder) {
    Path dataFile = dataFileIn(folder);

    boolean occupied =
        Files.exists(dataFile) || Files.exists(dataFile.resolveSibling(MinariMetadata.FILE_NAME));
    require(
        !occupied || new MinariMetadata(dataFile).tree().has(MinariMetadata.OWN_FIELD),
        folder + ": it holds a dataset that preflab did not write; choose another --out");
  }

  void write(Dataset data) {
    Spaces spaces = data.spaces();
    require(
        spaces.actions().width() > 0,
        folder + ": a Minari dataset needs actions, and the data has none; write .npz or .csv");
    OutputPaths.write(
        dataFile,
        temporary -> {
          try (var writer = Hdf5Writer.create(temporary)) {
            Map<String, Long> groups = new LinkedHashMap<>();
            for (RecordedEpisode item : data.recorded()) {
              groups.put(EPISODE + groups.size(), episode(writer, spaces, item, groups.size()));
            }
            writer.finish(writer.group(groups, Map.of()), trailer);
          }
        });
    ObjectNode metadata =
        JSON.createObjectNode()
            .put("total_episodes", data.recorded().size())
            .put("total_steps", data.steps())
            .put("data_format", "hdf5")
            .put("jpeg_encoding", false)
            .put("minari_version", MINARI_VERSION)
            .put(
                "observation_space",
                spaces.holdsImages()
                    ? imageSpace(spaces.observationShape())
                    : space(ActionSpace.Continuous.unbounded(spaces.observationNames())))
            .put("action_space", space(spaces.actions()));
    metadata
        .putObject(MinariMetadata.OWN_FIELD)
        .putPOJO("observations", spaces.observationNames())
        .putPOJO("actions", spaces.actions().names())
        .putPOJO("episodes", data.recorded().stream().map(RecordedEpisode::id).toList());
    writeMetadata(metadata);
  }

  private static long episode(Hdf5Writer writer, Spaces spaces, RecordedEpisode item, long id)
      throws IOException {
    List<RecordedEpisode> one = List.of(item);
    Map<String, Object> attributes = rewardAttributes(item);
    attributes.put("id", id);
    attributes.put("total_steps", (long) item.episode().length());
    return FlatFiles.group(
        writer,
        Map.of("infos", writer.group(Map.of(), Map.of())),
        Map.of(
            "observations",
            EpisodeArrays.observationsToTheEnd(spaces, item),
            "actions",
            EpisodeArrays.actions(spaces, one),
            "rewards",
            EpisodeArrays.rewards(ArrayContent.Type.FLOAT64, one),
            "terminations",
            EpisodeArrays.ends(one, true),
            "truncations",
            EpisodeArrays.ends(one, false)),
        attributes);
  }

  /** Copies a dataset, and puts these episodes' rewards in place of its own. */
  void rewrite(Hdf5File original, List<RecordedEpisode> episodes) {
    OutputPaths.write(
        dataFile,
        temporary -> {
          try (var writer = Hdf5Writer.extend(original, temporary)) {
            Map<String, Long> groups = original.members();
            for (RecordedEpisode item : episodes) {
              Hdf5File group = original.group(EPISODE + item.id());
              Map<String, Object> attributes = group.attributes();
              attributes.putAll(rewardAttributes(item));
              groups.put(
                  EPISODE + item.id(),
                  FlatFiles.group(
                      writer,
                      group.members(),
                      Map.of(
                          "rewards",
                          EpisodeArrays.rewards(ArrayContent.Type.FLOAT64, List.of(item))),
                      attributes));
            }
            writer.finish(writer.group(groups, original.attributes()), trailer);
          }
        });
    ObjectNode metadata = new MinariMetadata(original.path()).tree();
    metadata
        .withObjectProperty(MinariMetadata.OWN_FIELD)
        .put("scored_from", metadata.path("dataset_id").asString(""));
    // These scale returns of the old reward, and would mislead about the new one.
    metadata.remove(List.of("ref_max_score", "ref_min_score"));
    writeMetadata(metadata);
  }

  private static Map<String, Object> rewardAttributes(RecordedEpisode item) {
    float[] rewards = requireNonNull(item.rewards());
    DoubleSummaryStatistics all =
        IntStream.range(0, rewards.length).mapToDouble(t -> rewards[t]).summaryStatistics();
    double variance =
        IntStream.range(0, rewards.length)
            .mapToDouble(t -> Math.pow(rewards[t] - all.getAverage(), 2))
            .average()
            .orElseThrow();
    return new TreeMap<>(
        Map.of(
            "rewards_sum",
            all.getSum(),
            "rewards_mean",
            all.getAverage(),
            "rewards_std",
            Math.sqrt(variance),
            "rewards_min",
            all.getMin(),
            "rewards_max",
            all.getMax()));
  }

  private static String imageSpace(List<Integer> shape) {
    return JSON.writeValueAsString(
        JSON.createObjectNode()
            .put("type", "Box")
            .put("dtype", "uint8")
            .putPOJO("shape", shape)
            .putPOJO("low", filled(shape, 0))
            .putPOJO("high", filled(shape, 255)));
  }

  private static Object filled(List<Integer> shape, int value) {
    return shape.isEmpty()
        ? value
        : Collections.nCopies(shape.getFirst(), filled(shape.subList(1, shape.size()), value));
  }

  private static String space(ActionSpace space) {
    ObjectNode node = JSON.createObjectNode();
    if (space instanceof ActionSpace.Continuous box) {
      node.put("type", "Box")
          .put("dtype", "float32")
          .putPOJO("shape", List.of(box.width()))
          .putPOJO("low", box.low())
          .putPOJO("high", box.high());
    } else {
      node.put("type", "Discrete")
          .put("dtype", "int64")
          .put("start", 0)
          .put("n", space.names().size());
    }
    return JSON.writeValueAsString(node);
  }

  /**
   * Minari finds a dataset by its folder's name, which its id must repeat and end with a version.
   */
  private void writeMetadata(ObjectNode metadata) {
    String name =
        String.valueOf(folder.toAbsolutePath().normalize().getFileName())
            .replaceAll("[^\\w-]", "_");
    metadata.put("dataset_id", name.matches(".*-v\\d+") ? name : name + "-v0");
    OutputPaths.write(
        dataFile.resolveSibling(MinariMetadata.FILE_NAME),
        temporary -> {
          metadata.put("dataset_size", Math.round(Files.size(dataFile) / 1e5) / 10.0);
          Files.write(temporary, JSON.writeValueAsBytes(metadata));
        });
  }
}
