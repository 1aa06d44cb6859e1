package dev.preflab.storage.writers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.arrays.ArrayContent;
import dev.preflab.storage.arrays.ArrayFile;
import dev.preflab.storage.arrays.Hdf5File;
import dev.preflab.storage.arrays.NpzFile;
import dev.preflab.storage.datasets.DataFiles;
import dev.preflab.storage.datasets.LoadedData;
import dev.preflab.storage.readers.Container;
import dev.preflab.storage.readers.DataKind;
import dev.preflab.storage.readers.RawEpisode;
import dev.preflab.storage.readers.Recording;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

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
    List<String> notes = new ArrayList<>();
    if (format == OutputFormat.CSV) {
      CsvFiles.scores(data, scores, path);
    } else if (data.recordings().size() > 1 || !isOwnKind(format, source)) {
      DatasetWriter.write(converted(data, scores, notes), path, ScoreMark.TRAILER, notes);
      if (format == OutputFormat.MINARI && source.kind() == DataKind.MINARI) {
        notes.add(
            "the output has flat spaces, and neither the infos nor the metadata of the input");
      }
    } else if (format == OutputFormat.MINARI) {
      new MinariFolder(path, ScoreMark.TRAILER)
          .copy(source.path(), scored(data.dataset().spaces(), source.episodes(), scores));
    } else if (format == OutputFormat.NPZ) {
      FlatFiles.npz(
          NpzFile.read(source.path(), original -> replacements(data, scores, original)),
          source.path(),
          path,
          ScoreMark.TRAILER);
    } else {
      Hdf5File.read(
          source.path(),
          original -> {
            FlatFiles.hdf5(replacements(data, scores, original), original, path, ScoreMark.TRAILER);
            return path;
          });
    }
    return notes;
  }

  public static void writeRanking(List<EpisodeScore> bestFirst, Path file) {
    CsvFiles.ranking(bestFirst, file);
  }

  /**
   * Writes only some of the episodes, with their learned rewards and all their columns, and returns
   * notes.
   */
  public static List<String> writeOnly(
      Set<String> ids, LoadedData data, List<EpisodeScore> scores, Path path) {
    List<String> notes = new ArrayList<>();
    EpisodeArrays all = converted(data, scores, notes);
    DatasetWriter.write(
        new EpisodeArrays(
            all.spaces(),
            all.episodes().stream().filter(episode -> ids.contains(episode.id())).toList()),
        path,
        ScoreMark.TRAILER,
        notes);
    return notes;
  }

  /** Writes a table whose first row is its header. The caller guards any user's text in it. */
  public static void writeTable(List<List<String>> rows, Path file) {
    CsvFiles.write(file, rows.getFirst(), csv -> rows.stream().skip(1).forEach(csv::writeRecord));
  }

  private static boolean isOwnKind(OutputFormat format, Recording source) {
    return switch (source.kind()) {
      case MINARI -> format == OutputFormat.MINARI && MinariFolder.canCopy(source);
      case FLAT, D3RLPY, IMITATION, PAIRS ->
          format
              == (Container.of(source.path()) == Container.ZIP
                  ? OutputFormat.NPZ
                  : OutputFormat.HDF5);
      case CSV, PARQUET, IMITATION_ARROW, ROBOMIMIC, LEROBOT, VIDEOS -> false;
    };
  }

  private static EpisodeArrays converted(
      LoadedData data, List<EpisodeScore> scores, List<String> notes) {
    DataFiles.Converted whole = DataFiles.withEveryColumn(data, notes);
    return scored(whole.spaces(), whole.episodes(), scores);
  }

  private static EpisodeArrays scored(
      Spaces spaces, List<RawEpisode> episodes, List<EpisodeScore> scores) {
    return new EpisodeArrays(
        spaces,
        IntStream.range(0, scores.size())
            .mapToObj(i -> episodes.get(i).withRewards(scores.get(i).id(), scores.get(i).rewards()))
            .toList());
  }

  /** Returns the new rewards under the file's own name for them, and what offline RL would miss. */
  private static Map<String, ArrayContent> replacements(
      LoadedData data, List<EpisodeScore> scores, ArrayFile original) {
    Recording source = data.recordings().getFirst();
    if (source.details() instanceof Recording.Layout layout) {
      return flatReplacements(data, scores, original, layout);
    }
    return switch (source.kind()) {
      case PAIRS -> Map.of("reward_1", side(scores, 0), "reward_2", side(scores, 1));
      case D3RLPY ->
          scores.stream()
              .collect(
                  Collectors.toMap(
                      score -> "rewards_" + score.id(),
                      score ->
                          ArrayContent.of(
                              ArrayContent.Type.FLOAT32,
                              List.of(1),
                              List.of(Rows.of(1, score.rewards())))));
      default -> {
        EpisodeArrays whole = converted(data, scores, new ArrayList<>());
        Map<String, ArrayContent> arrays = whole.flat();
        arrays.put("rews", whole.rewards(ArrayContent.Type.FLOAT64));
        yield arrays;
      }
    };
  }

  private static Map<String, ArrayContent> flatReplacements(
      LoadedData data, List<EpisodeScore> scores, ArrayFile original, Recording.Layout layout) {
    float[] rewards = new float[(int) LongStream.of(layout.shape()).reduce(1, (a, b) -> a * b)];
    boolean inOrder = layout.shape().length == 1;
    for (int e = 0, next = 0; e < scores.size(); e++) {
      int[] rows = layout.rows().get(e);
      for (int t = 0; t < rows.length; t++, next++) {
        rewards[rows[t]] = scores.get(e).rewards()[t];
        inOrder &= rows[t] == next;
      }
    }
    Map<String, ArrayContent> arrays = new TreeMap<>();
    if (inOrder) {
      arrays.putAll(missingFlags(data, original));
    }
    long[] shape =
        original.has(layout.rewards()) ? original.array(layout.rewards()).shape() : layout.shape();
    arrays.put(
        layout.rewards(),
        new ArrayContent(ArrayContent.Type.FLOAT32, shape, List.of(Rows.of(1, rewards))));
    return arrays;
  }

  /**
   * With terminals alone, D4RL's readers cut at the task's time limit; timeouts would stop that.
   */
  private static Map<String, ArrayContent> missingFlags(LoadedData data, ArrayFile original) {
    List<RawEpisode> episodes = data.recordings().getFirst().episodes();
    var flags = new EpisodeArrays(data.dataset().spaces(), episodes);
    Map<String, ArrayContent> arrays = new TreeMap<>(Map.of("terminals", flags.terminals()));
    if (!original.has("terminals")
        || original.has("episode_terminals")
        || episodes.stream()
            .limit(episodes.size() - 1L)
            .anyMatch(episode -> !episode.ending().terminated())) {
      arrays.put("timeouts", flags.timeouts());
    }
    if (original instanceof Hdf5File) {
      arrays.putAll(new EpisodeArrays(DataFiles.everyColumnOf(data), episodes).forD3rlpy());
    }
    arrays.keySet().removeIf(original::has);
    return arrays;
  }

  private static ArrayContent side(List<EpisodeScore> scores, int side) {
    List<Rows> rows =
        IntStream.range(0, scores.size() / 2)
            .mapToObj(pair -> scores.get(2 * pair + side).rewards())
            .map(rewards -> Rows.of(rewards.length, rewards))
            .toList();
    return ArrayContent.of(ArrayContent.Type.FLOAT32, List.of(rows.getFirst().width()), rows);
  }
}
