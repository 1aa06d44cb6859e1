package dev.preflab.storage.writers;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.Pictures;
import dev.preflab.storage.arrays.ArrayContent;
import dev.preflab.storage.arrays.ArrowFile;
import dev.preflab.storage.arrays.Hdf5File;
import dev.preflab.storage.arrays.Hdf5Writer;
import dev.preflab.storage.readers.MinariMetadata;
import dev.preflab.storage.readers.MinariReader;
import dev.preflab.storage.readers.RawEpisode;
import dev.preflab.storage.readers.Recording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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

  /**
   * In preflab's own field of the metadata, the id of the dataset that this is a scored copy of.
   */
  static final String SCORED_FROM = "scored_from";

  private static final String EPISODE = MinariReader.PREFIX;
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

  void write(EpisodeArrays data, List<String> notes) {
    Spaces spaces = data.spaces();
    require(
        spaces.actions().width() > 0,
        folder + ": a Minari dataset needs actions, and the data has none; write .npz or .csv");
    long lacking = data.episodes().stream().filter(episode -> episode.last() == null).count();
    if (lacking > 0) {
      notes.add(
          "Minari needs the observation after an episode's last step; in %d episodes that lack it, the one before stands in"
              .formatted(lacking));
    }
    OutputPaths.write(
        dataFile,
        temporary -> {
          try (var writer = Hdf5Writer.create(temporary)) {
            Map<String, Long> groups = new LinkedHashMap<>();
            for (RawEpisode item : data.episodes()) {
              groups.put(EPISODE + groups.size(), episode(writer, data.only(item), groups.size()));
            }
            writer.finish(writer.group(groups, Map.of()), trailer);
          }
        });
    ObjectNode metadata =
        JSON.createObjectNode()
            .put("total_episodes", data.episodes().size())
            .put("total_steps", data.episodes().stream().mapToLong(RawEpisode::length).sum())
            .put("data_format", "hdf5")
            .put("jpeg_encoding", MinariSpaces.holdsPictures(spaces))
            .put("minari_version", MINARI_VERSION)
            .put("observation_space", MinariSpaces.observations(data))
            .put("action_space", MinariSpaces.actions(data));
    metadata
        .putObject(MinariMetadata.OWN_FIELD)
        .putPOJO("observations", spaces.observationNames())
        .putPOJO("actions", spaces.actions().names())
        .putPOJO("episodes", data.episodes().stream().map(RawEpisode::id).toList());
    writeMetadata(metadata);
  }

  private static long episode(Hdf5Writer writer, EpisodeArrays one, long id) throws IOException {
    RawEpisode item = one.episodes().getFirst();
    Map<String, Object> attributes = rewardAttributes(item);
    attributes.put("id", id);
    attributes.put("total_steps", (long) item.length());
    return FlatFiles.group(
        writer,
        Map.of("infos", writer.group(Map.of(), Map.of())),
        Map.of(
            "observations",
            MinariSpaces.holdsPictures(one.spaces())
                ? pictures(one)
                : one.observations(one.observationsToTheEnd().stream()),
            "actions",
            one.actions(),
            "rewards",
            one.rewards(ArrayContent.Type.FLOAT64),
            "terminations",
            one.terminals(),
            "truncations",
            one.truncations()),
        attributes);
  }

  /**
   * Minari opens these with Pillow, which takes PNG for JPEG and passes over padding. No pixel is
   * lost.
   */
  private static ArrayContent pictures(EpisodeArrays one) {
    List<byte[]> files =
        one.observationsToTheEnd().stream()
            .flatMap(
                rows ->
                    IntStream.range(0, rows.count())
                        .mapToObj(t -> Pictures.losslessPng(one.spaces().image(), rows.row(t))))
            .toList();
    // A row as long as the pixels would be taken for them.
    int longest = files.stream().mapToInt(file -> file.length).max().orElseThrow();
    int width = longest == one.spaces().observationSize() ? longest + 1 : longest;
    return ArrayContent.of(
        ArrayContent.Type.UINT8, List.of(width), List.of(new PaddedBytes(files, width)));
  }

  private record PaddedBytes(List<byte[]> rows, int width) implements Rows {
    @Override
    public int count() {
      return rows.size();
    }

    @Override
    public void copyRow(int row, float[] target, int at) {
      byte[] bytes = rows.get(row);
      for (int i = 0; i < width; i++) {
        target[at + i] = i < bytes.length ? Byte.toUnsignedInt(bytes[i]) : 0;
      }
    }
  }

  /** Says whether a dataset can be copied as it is. preflab writes no Parquet. */
  static boolean canCopy(Recording source) {
    return Files.exists(source.path().resolveSibling(MinariMetadata.FILE_NAME))
        && !new MinariMetadata(source.path())
            .tree()
            .path("data_format")
            .asString("")
            .equals("parquet");
  }

  /** Copies the dataset that has this file in its data folder, with these episodes' rewards. */
  void copy(Path source, EpisodeArrays scored) {
    var original = new MinariMetadata(source);
    if (original.isHdf5()) {
      Hdf5File.read(source, file -> copyHdf5(file, scored));
    } else {
      scored
          .episodes()
          .forEach(
              episode -> copyArrow(requireNonNull(source.toAbsolutePath().getParent()), episode));
    }
    ObjectNode metadata = original.tree();
    metadata
        .withObjectProperty(MinariMetadata.OWN_FIELD)
        .put(SCORED_FROM, metadata.path("dataset_id").asString(""))
        .put("total_steps", metadata.path("total_steps").asLong(0));
    // These scale returns of the old reward, and would mislead about the new one.
    metadata.remove(List.of("ref_max_score", "ref_min_score"));
    writeMetadata(metadata);
  }

  private Path copyHdf5(Hdf5File original, EpisodeArrays scored) {
    OutputPaths.write(
        dataFile,
        temporary -> {
          try (var writer = Hdf5Writer.extend(original, temporary)) {
            Map<String, Long> groups = original.members();
            for (RawEpisode item : scored.episodes()) {
              Hdf5File group = original.group(EPISODE + item.id());
              Map<String, Object> attributes = group.attributes();
              attributes.putAll(rewardAttributes(item));
              groups.put(
                  EPISODE + item.id(),
                  FlatFiles.group(
                      writer,
                      group.members(),
                      Map.of("rewards", scored.only(item).rewards(ArrayContent.Type.FLOAT64)),
                      attributes));
            }
            writer.finish(writer.group(groups, original.attributes()), trailer);
          }
        });
    return dataFile;
  }

  private void copyArrow(Path sourceData, RawEpisode episode) {
    Path table = MinariReader.tableOf(sourceData, episode.id());
    Path target = dataFile.resolveSibling(episode.id()).resolve(table.getFileName());
    ArrowFile.read(
        table,
        file -> {
          OutputPaths.write(
              target,
              temporary -> file.copy(temporary, "rewards", requireNonNull(episode.rewards())));
          return target;
        });
    ObjectNode metadata = new MinariMetadata(table).tree();
    rewardAttributes(episode).forEach(metadata::putPOJO);
    OutputPaths.write(
        target.resolveSibling(MinariMetadata.FILE_NAME),
        temporary -> Files.write(temporary, JSON.writeValueAsBytes(metadata)));
  }

  private static Map<String, Object> rewardAttributes(RawEpisode item) {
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

  private void writeMetadata(ObjectNode metadata) {
    metadata.put("dataset_id", MinariIds.of(folder, metadata.path("dataset_id").asString("")));
    OutputPaths.write(
        dataFile.resolveSibling(MinariMetadata.FILE_NAME),
        temporary -> {
          if (metadata.path("data_format").asString("hdf5").equals("hdf5")) {
            metadata.put("dataset_size", Math.round(Files.size(dataFile) / 1e5) / 10.0);
          }
          Files.write(temporary, JSON.writeValueAsBytes(metadata));
        });
  }
}
