package dev.preflab.storage.datasets;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.SavedModel;
import dev.preflab.storage.readers.Column;
import dev.preflab.storage.readers.InOrder;
import dev.preflab.storage.readers.Readers;
import dev.preflab.storage.readers.Recording;
import dev.preflab.storage.readers.VideoReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads episodes from files and folders of any kind, which is told from their content. */
public final class DataFiles {
  private DataFiles() {}

  public static LoadedData read(Path path) {
    return read(List.of(path), ColumnChoice.ALL);
  }

  /** Reads data with the same columns as one dataset. Ids that clash get their file's name. */
  public static LoadedData read(List<Path> paths, ColumnChoice choice) {
    List<Recording> recordings = Readers.read(paths, choice::names);
    choice.check(recordings.getFirst());
    List<String> notes = new ArrayList<>();
    return assemble(recordings, SpaceInference.infer(recordings, choice, notes), choice, notes);
  }

  /** Reads data in the form that a model takes, matching columns by name where they have names. */
  public static LoadedData readFor(SavedModel model, List<Path> paths) {
    ColumnChoice learned = ColumnChoice.of(model);
    return assemble(
        Readers.read(paths, learned::names),
        model.model().inputs().spaces(),
        new ColumnChoice(learned.columns(), learned.exclude(), List.of()),
        new ArrayList<>());
  }

  /**
   * Returns the same episodes with every column that can be read, as a converted copy needs them.
   */
  public static Dataset withEveryColumn(LoadedData data) {
    List<Recording> recordings =
        data.recordings().stream().map(Readers::withFinalObservations).toList();
    List<String> faulty =
        recordings.stream()
            .flatMap(r -> Stream.concat(r.observations().stream(), r.actions().stream()))
            .filter(column -> column.fault() != null)
            .map(Column::name)
            .distinct()
            .toList();
    var choice = new ColumnChoice(List.of(), faulty, List.of());
    Spaces spaces = SpaceInference.infer(recordings, choice, new ArrayList<>());
    List<RecordedEpisode> episodes = new ArrayList<>();
    for (Recording recording : recordings) {
      var encoder =
          new EpisodeEncoder(
              recording, spaces, new ColumnMatcher(recording, choice, new ArrayList<>()));
      recording
          .episodes()
          .forEach(
              raw ->
                  episodes.add(
                      encoder.encode(
                          raw.recorded(), data.dataset().recorded().get(episodes.size()).id())));
    }
    return new Dataset(spaces, episodes);
  }

  private static LoadedData assemble(
      List<Recording> recordings, Spaces spaces, ColumnChoice choice, List<String> notes) {
    List<String> prefixes = idPrefixes(recordings);
    List<RecordedEpisode> episodes = new ArrayList<>();
    List<Preference> preferences = new ArrayList<>();
    Map<Episode, List<VideoReference>> videos = new HashMap<>();
    for (int i = 0; i < recordings.size(); i++) {
      Recording recording = recordings.get(i);
      notes.addAll(recording.notes());
      var encoder =
          new EpisodeEncoder(recording, spaces, new ColumnMatcher(recording, choice, notes));
      int first = episodes.size();
      String prefix = prefixes.get(i);
      episodes.addAll(
          InOrder.map(
              recording.episodes(),
              raw -> encoder.encodeAndCheck(raw.recorded(), prefix + raw.recorded().id())));
      for (int e = 0; e < recording.episodes().size(); e++) {
        List<VideoReference> all = recording.episodes().get(e).videos();
        if (!all.isEmpty()) {
          videos.put(episodes.get(first + e).episode(), choice.videos(all));
        }
      }

      for (double target : recording.pairLabels()) {
        preferences.add(
            new Preference(
                Clip.whole(episodes.get(first++).episode()),
                Clip.whole(episodes.get(first++).episode()),
                target));
      }
    }
    return new LoadedData(
        new Dataset(spaces, episodes),
        preferences,
        videos,
        notes.stream().distinct().toList(),
        recordings);
  }

  /**
   * Returns nothing if ids are unique, and else the shortest end of each path that tells it apart.
   */
  private static List<String> idPrefixes(List<Recording> recordings) {
    if (recordings.size() == 1
        || areDistinct(
            recordings.stream()
                .flatMap(r -> r.episodes().stream())
                .map(raw -> raw.recorded().id())
                .toList())) {
      return Collections.nCopies(recordings.size(), "");
    }
    List<Path> paths =
        recordings.stream()
            .map(recording -> recording.path().toAbsolutePath().normalize())
            .toList();
    require(areDistinct(paths), "the same data is named twice");
    for (int parts = 1; ; parts++) {
      List<String> prefixes = new ArrayList<>();
      for (Path path : paths) {
        prefixes.add(
            path.subpath(Math.max(0, path.getNameCount() - parts), path.getNameCount()) + ":");
      }
      if (areDistinct(prefixes)) {
        return prefixes;
      }
    }
  }

  private static boolean areDistinct(List<?> items) {
    return new HashSet<>(items).size() == items.size();
  }
}
