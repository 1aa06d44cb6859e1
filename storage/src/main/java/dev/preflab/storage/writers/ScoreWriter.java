package dev.preflab.storage.writers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.rl.Dataset;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import dev.preflab.storage.arrays.ArrayContent;
import dev.preflab.storage.arrays.ArrayFile;
import dev.preflab.storage.arrays.Hdf5File;
import dev.preflab.storage.datasets.DataFiles;
import dev.preflab.storage.datasets.LoadedData;
import dev.preflab.storage.readers.Container;
import dev.preflab.storage.readers.MinariMetadata;
import dev.preflab.storage.readers.Readers;
import dev.preflab.storage.readers.Recording;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Writes learned rewards. Output of the input's own kind is a copy of it with the rewards replaced;
 * other output is converted, with all of its columns.
 */
public final class ScoreWriter {
  private ScoreWriter() {}

  /** Throws now if an output would change an input or, unless forced, replace the user's own. */
  public static void check(List<Path> outputs, List<Path> inputs, boolean force) {
    for (Path output : outputs) {
      OutputPaths.requireApart(output, inputs);
      require(
          force || ScoreMark.isReplaceable(output),
          output
              + ": it exists, and is not what an earlier score wrote; choose another name, or replace it with --force");
    }
  }

  /** Writes the scores, which are in the order of the data's episodes, and returns notes. */
  public static List<String> write(LoadedData data, List<EpisodeScore> scores, Path path) {
    OutputFormat format = OutputFormat.of(path);
    Recording source = data.recordings().getFirst();
    if (format == OutputFormat.CSV) {
      CsvFiles.scores(data, scores, path);
    } else if (data.recordings().size() > 1 || !isOwnKind(format, source)) {
      DatasetWriter.write(
          withRewards(DataFiles.withEveryColumn(data), scores), path, ScoreMark.TRAILER);
    } else if (format == OutputFormat.NPZ) {
      FlatFiles.npz(replacements(data, scores), source.path(), path, ScoreMark.TRAILER);
    } else {
      Hdf5File.read(
          source.path(),
          original -> {
            if (format == OutputFormat.MINARI) {
              new MinariFolder(path, ScoreMark.TRAILER)
                  .rewrite(original, withRewards(data.dataset(), scores).recorded());
            } else {
              FlatFiles.hdf5(replacements(data, scores), original, path, ScoreMark.TRAILER);
            }
            return path;
          });
    }
    return List.of();
  }

  public static void writeRanking(List<EpisodeScore> bestFirst, Path file) {
    CsvFiles.ranking(bestFirst, file);
  }

  private static boolean isOwnKind(OutputFormat format, Recording source) {
    return switch (source.kind()) {
      case MINARI ->
          format == OutputFormat.MINARI
              && Files.exists(source.path().resolveSibling(MinariMetadata.FILE_NAME));
      case FLAT ->
          format
              == (Container.of(source.path()) == Container.ZIP
                  ? OutputFormat.NPZ
                  : OutputFormat.HDF5);
      case IMITATION, PAIRS ->
          format == OutputFormat.NPZ && Container.of(source.path()) == Container.ZIP;
      case CSV, ROBOMIMIC, LEROBOT -> false;
    };
  }

  /** Returns the new rewards under the file's own name for them, and what offline RL would miss. */
  private static Map<String, ArrayContent> replacements(
      LoadedData data, List<EpisodeScore> scores) {
    Dataset scored = withRewards(data.dataset(), scores);
    return switch (data.kind()) {
      case PAIRS -> Map.of("reward_1", side(scores, 0), "reward_2", side(scores, 1));
      case IMITATION -> {
        Map<String, ArrayContent> arrays =
            EpisodeArrays.flat(withRewards(DataFiles.withEveryColumn(data), scores));
        arrays.put("rews", EpisodeArrays.rewards(ArrayContent.Type.FLOAT64, scored.recorded()));
        yield arrays;
      }
      default ->
          Readers.withArrays(
              data.recordings().getFirst().path(), original -> flatReplacements(original, scored));
    };
  }

  private static Map<String, ArrayContent> flatReplacements(ArrayFile original, Dataset scored) {
    Map<String, ArrayContent> arrays = new TreeMap<>();
    ArrayContent rewards = EpisodeArrays.rewards(ArrayContent.Type.FLOAT32, scored.recorded());
    boolean column = original.has("rewards") && original.array("rewards").shape().length == 2;
    arrays.put("rewards", column ? ArrayContent.matrix(rewards.parts()) : rewards);
    if (!original.has("terminals")) {
      arrays.put("terminals", EpisodeArrays.ends(scored.recorded(), true));
    }
    if (!original.has("timeouts")) {
      arrays.put("timeouts", EpisodeArrays.ends(scored.recorded(), false));
    }
    return arrays;
  }

  private static ArrayContent side(List<EpisodeScore> scores, int side) {
    return ArrayContent.matrix(
        IntStream.range(0, scores.size() / 2)
            .mapToObj(pair -> scores.get(2 * pair + side).rewards())
            .map(rewards -> Rows.of(rewards.length, rewards))
            .toList());
  }

  private static Dataset withRewards(Dataset data, List<EpisodeScore> scores) {
    return new Dataset(
        data.spaces(),
        IntStream.range(0, scores.size())
            .mapToObj(
                i -> {
                  RecordedEpisode old = data.recorded().get(i);
                  return new RecordedEpisode(
                      old.id(),
                      old.episode(),
                      scores.get(i).rewards(),
                      old.finalObservation(),
                      old.terminated());
                })
            .toList());
  }
}
