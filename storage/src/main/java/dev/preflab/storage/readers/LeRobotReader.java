package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import dev.preflab.storage.arrays.FloatTable;
import dev.preflab.storage.arrays.Limits;
import dev.preflab.storage.arrays.ParquetFile;
import dev.preflab.storage.csv.CsvText;
import dev.preflab.storage.readers.LeRobotEpisodes.Entry;
import dev.preflab.storage.readers.LeRobotInfo.Feature;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a LeRobot dataset of version 2 or 3. */
final class LeRobotReader {
  private final LeRobotInfo info;
  private final Set<Path> playable = new HashSet<>();
  private final AtomicLong steps = new AtomicLong();

  private LeRobotReader(LeRobotInfo info) {
    this.info = info;
  }

  static Recording read(Path root) {
    var info = new LeRobotInfo(root);
    var reader = new LeRobotReader(info);

    List<Entry> entries = LeRobotEpisodes.list(info);
    List<String> notes = new ArrayList<>(info.notes());
    notes.addAll(reader.checkVideos(entries));
    var byFile =
        entries.stream()
            .collect(Collectors.groupingBy(Entry::data, LinkedHashMap::new, Collectors.toList()));
    List<RawEpisode> episodes =
        InOrder.map(
                List.copyOf(byFile.values()),
                sharing -> {
                  Path file = sharing.getFirst().data();
                  require(Container.of(file) == Container.PARQUET, file + ": not a Parquet file");
                  return ParquetFile.read(file, table -> reader.episodes(table, sharing));
                })
            .stream()
            .flatMap(List::stream)
            .toList();
    return new Recording(
        DataKind.LEROBOT,
        root,
        columns(info.observations()),
        columns(info.actions()),
        episodes,
        List.of(),
        notes);
  }

  private static List<Column> columns(List<Feature> features) {
    List<Column> columns = new ArrayList<>();
    for (Feature feature : features) {
      for (String name : feature.names()) {
        Column column = Column.numbers(name, feature.group(), columns.size());
        columns.add(
            feature.whole() ? column.holding(Column.Content.MAYBE_CHOICES, List.of()) : column);
      }
    }
    return columns;
  }

  /** Finds the videos that are there, and returns a note for each camera that lacks some. */
  private List<String> checkVideos(List<Entry> entries) {
    List<String> notes = new ArrayList<>();
    for (String camera : info.cameras()) {
      List<Path> files =
          entries.stream()
              .flatMap(entry -> entry.videos().stream())
              .filter(video -> video.camera().equals(camera))
              .map(VideoReference::path)
              .distinct()
              .toList();
      files.stream()
          .filter(file -> Files.isRegularFile(file) && !Container.isPointer(file))
          .forEach(playable::add);
      List<Path> absent = files.stream().filter(file -> !playable.contains(file)).toList();
      if (files.isEmpty() || !absent.isEmpty()) {
        boolean pointer = !absent.isEmpty() && Files.isRegularFile(absent.getFirst());
        notes.add(
            "camera %s: %d of %d video files are %s, so time series stand in for them"
                .formatted(
                    CsvText.quote(camera),
                    absent.size(),
                    files.size(),
                    pointer ? "Git LFS pointers (run 'git lfs pull')" : "missing"));
      }
    }
    return notes;
  }

  private List<RawEpisode> episodes(ParquetFile table, List<Entry> entries) {
    Map<Integer, EpisodeRows> rowsOf = rowsByEpisode(table);
    int width =
        Stream.concat(info.observations().stream(), info.actions().stream())
            .mapToInt(feature -> feature.names().size())
            .sum();
    Limits.check(
        info.root(),
        steps.addAndGet(rowsOf.values().stream().mapToLong(EpisodeRows::length).sum()),
        width);
    List<FloatTable> observations = read(table, info.observations());
    List<FloatTable> actions = read(table, info.actions());
    Optional<FloatTable> rewards =
        info.find("next.reward", "reward", "rewards").map(key -> table.floats(key, 1));
    Optional<FloatTable> done =
        info.find("next.done", "done", "is_terminal").map(key -> table.floats(key, 1));
    List<RawEpisode> episodes = new ArrayList<>();
    for (Entry entry : entries) {
      // With a file to itself, an episode keeps its rows even if they carry an older number.
      EpisodeRows found =
          !info.sharesFiles() && rowsOf.size() == 1
              ? rowsOf.values().iterator().next()
              : rowsOf.get(entry.index());
      if (found == null || (entry.length() >= 0 && found.length() != entry.length())) {
        throw new BadInputException(
            "%s: episode %d has %d rows, but the metadata says %d"
                .formatted(
                    table.path(),
                    entry.index(),
                    found == null ? 0 : found.length(),
                    entry.length()));
      }
      int[] rows = found.sort(table.path());
      var episode = new Episode(pick(observations, rows), pick(actions, rows));
      episodes.add(
          new RawEpisode(
              new RecordedEpisode(
                  String.valueOf(entry.index()),
                  episode,
                  rewards.map(values -> values.column(rows)).orElse(null),
                  null,
                  done.map(flags -> flags.get(rows[rows.length - 1], 0) == 1).orElse(false)),
              found.stepNumbers(),
              entry.videos().stream().filter(video -> playable.contains(video.path())).toList()));
    }
    return episodes;
  }

  private static Map<Integer, EpisodeRows> rowsByEpisode(ParquetFile table) {
    double[] indexes = table.doubles("episode_index");
    double[] frames = table.has("frame_index") ? table.doubles("frame_index") : null;
    Map<Integer, EpisodeRows> rowsOf = new HashMap<>();
    EpisodeRows current = null;
    for (int row = 0; row < indexes.length; row++) {
      if (current == null || indexes[row] != indexes[row - 1]) {
        current =
            rowsOf.computeIfAbsent((int) indexes[row], index -> new EpisodeRows(index.toString()));
      }
      current.add(row, frames == null ? current.length() : frames[row]);
    }
    return rowsOf;
  }

  private static List<FloatTable> read(ParquetFile table, List<Feature> features) {
    return features.stream()
        .map(feature -> table.floats(feature.key(), feature.names().size()))
        .toList();
  }

  private static Rows pick(List<FloatTable> tables, int[] rows) {
    return SideBySide.of(tables.stream().map(table -> table.pick(rows)).toList(), rows.length);
  }
}
