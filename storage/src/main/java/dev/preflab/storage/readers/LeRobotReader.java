package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.core.BadInputException;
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
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a LeRobot dataset of version 2 or 3. */
final class LeRobotReader {
  private final LeRobotInfo info;
  private final Set<Path> playable = new HashSet<>();
  private final AtomicLong steps = new AtomicLong();
  private final Optional<String> success;

  private LeRobotReader(LeRobotInfo info) {
    this.info = info;
    success = info.find("next.success", "success");
  }

  static Recording read(Path root) {
    var info = new LeRobotInfo(root);
    var reader = new LeRobotReader(info);

    List<Entry> entries = LeRobotEpisodes.list(info);
    List<String> notes = new ArrayList<>(info.notes());
    notes.addAll(reader.checkVideos(entries));
    List<RawEpisode> episodes = reader.episodes(entries);
    // Recording tools set done wherever an episode stops, for whatever reason.
    if (reader.success.isEmpty()
        && episodes.stream().allMatch(episode -> episode.ending().onlyDone())) {
      episodes = episodes.stream().map(episode -> episode.withEnding(Ending.of(false))).toList();
      notes.add(
          "every episode ends with done, which includes time limits, so none counts as terminated");
    }
    return new Recording(
        DataKind.LEROBOT,
        root,
        columns(info.observations()),
        columns(info.actions()),
        episodes,
        notes,
        List.of(),
        info.frameRate());
  }

  /** LeRobot's policies see only the features under "observation", where there are any. */
  private static Columns columns(List<Feature> features) {
    boolean marked = features.stream().anyMatch(feature -> feature.key().startsWith("observation"));
    List<Column> columns = new ArrayList<>();
    for (Feature feature : features) {
      boolean extra =
          marked ? !feature.group().startsWith("observation") : Role.of(feature.key()).isPresent();
      for (String name : feature.names()) {
        columns.add(
            Column.of(
                    name,
                    feature.group(),
                    columns.size(),
                    feature.whole() ? Column.Content.MAYBE_CHOICES : Column.Content.NUMBERS)
                .setAside(extra ? NonInputs.EXTRA : null));
      }
    }
    return new Columns(
        columns,
        columns,
        columns.stream()
                .filter(column -> column.aside() == null)
                .map(Column::group)
                .distinct()
                .count()
            == 1);
  }

  /** An episode that is not in the file under which it is listed is looked for in the others. */
  private List<RawEpisode> episodes(List<Entry> entries) {
    Map<Path, List<Entry>> byFile =
        entries.stream()
            .collect(Collectors.groupingBy(Entry::data, LinkedHashMap::new, Collectors.toList()));
    Map<String, RawEpisode> found = new HashMap<>();
    InOrder.map(
            List.copyOf(byFile.entrySet()), sharing -> read(sharing.getKey(), sharing.getValue()))
        .forEach(some -> some.forEach(episode -> found.put(episode.id(), episode)));
    Supplier<List<Entry>> lost =
        () ->
            entries.stream()
                .filter(entry -> !found.containsKey(String.valueOf(entry.index())))
                .toList();
    if (info.sharesFiles() && !lost.get().isEmpty()) {
      for (Path file : LeRobotEpisodes.chunkedFiles(info.root().resolve("data"))) {
        read(file, lost.get()).forEach(episode -> found.put(episode.id(), episode));
      }
    }
    lost.get().stream()
        .findFirst()
        .ifPresent(
            entry -> {
              throw wrongLength(entry.data(), entry, 0);
            });
    return entries.stream()
        .map(entry -> requireNonNull(found.get(String.valueOf(entry.index()))))
        .toList();
  }

  private static BadInputException wrongLength(Path file, Entry entry, int rows) {
    return new BadInputException(
        "%s: episode %d has %d rows, but the metadata says %d"
            .formatted(file, entry.index(), rows, entry.length()));
  }

  private List<RawEpisode> read(Path file, List<Entry> entries) {
    require(Container.of(file) == Container.PARQUET, file + ": not a Parquet file");
    return ParquetFile.read(file, table -> episodes(table, entries));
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

  /** Returns those of these episodes that the file holds. */
  private List<RawEpisode> episodes(ParquetFile table, List<Entry> entries) {
    EpisodeRows<Integer> gathered = gather(table);
    Map<Integer, int[]> rowsOf = gathered.finish();
    // With a file to itself, an episode keeps its rows even if they carry an older number.
    if (!info.sharesFiles() && rowsOf.size() == 1) {
      rowsOf.put(entries.getFirst().index(), rowsOf.values().iterator().next());
    }
    List<Entry> present =
        entries.stream().filter(entry -> rowsOf.containsKey(entry.index())).toList();
    if (present.isEmpty()) {
      return List.of();
    }
    int count = (int) table.rows();
    Limits.check(
        info.root(),
        steps.addAndGet(count),
        Stream.concat(info.observations().stream(), info.actions().stream())
            .mapToInt(feature -> feature.names().size())
            .sum());
    List<FloatTable> observations = read(table, info.observations());
    List<FloatTable> actions = read(table, info.actions());
    var rewards =
        StepArrays.rewards(table, info.find("next.reward", "reward", "rewards").orElse(""), count);
    EpisodeEnds ends = EpisodeEnds.read(table, Role.flagsAmong(info.features()), count);
    Optional<double[]> succeeded =
        success.filter(table::holdsNumbers).map(name -> table.array(name, 1).values());
    List<RawEpisode> episodes = new ArrayList<>();
    for (Entry entry : present) {
      String id = String.valueOf(entry.index());
      int[] rows =
          gathered.requireOrder(table.path(), id, requireNonNull(rowsOf.get(entry.index())));
      if (entry.length() >= 0 && rows.length != entry.length()) {
        throw wrongLength(table.path(), entry, rows.length);
      }
      Ending ending = ends.ending(rows);
      boolean won =
          ending.onlyDone()
              && succeeded.filter(flags -> flags[rows[rows.length - 1]] == 1).isPresent();
      episodes.add(
          new RawEpisode(
              id,
              pick(observations, rows),
              pick(actions, rows),
              rewards.apply(rows),
              null,
              won ? Ending.of(true) : ending,
              gathered.stepNumbers(rows),
              entry.videos().stream().filter(video -> playable.contains(video.path())).toList()));
    }
    return episodes;
  }

  private static EpisodeRows<Integer> gather(ParquetFile table) {
    double[] indexes = LeRobotEpisodes.numbers(table, "episode_index");
    double[] frames =
        table.has("frame_index") ? LeRobotEpisodes.numbers(table, "frame_index") : null;
    var gathered = new EpisodeRows<Integer>();
    for (int row = 0; row < indexes.length; row++) {
      gathered.add((int) indexes[row], frames == null ? Double.NaN : frames[row]);
    }
    return gathered;
  }

  private static List<FloatTable> read(ParquetFile table, List<Feature> features) {
    return features.stream()
        .map(feature -> table.array(feature.key(), feature.names().size()).read(1))
        .toList();
  }

  private static Rows pick(List<FloatTable> tables, int[] rows) {
    return SideBySide.of(tables.stream().map(table -> table.pick(rows)).toList(), rows.length);
  }
}
