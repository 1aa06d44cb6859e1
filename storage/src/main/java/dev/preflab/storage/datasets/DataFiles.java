package dev.preflab.storage.datasets;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.core.BadInputException;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.LoggedReward;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.VideoColumns;
import dev.preflab.storage.SavedModel;
import dev.preflab.storage.csv.CsvText;
import dev.preflab.storage.readers.Column;
import dev.preflab.storage.readers.DataKind;
import dev.preflab.storage.readers.RawEpisode;
import dev.preflab.storage.readers.Readers;
import dev.preflab.storage.readers.Recording;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads episodes from files and folders of any kind, which is told from their content. */
public final class DataFiles {
  private DataFiles() {}

  public static LoadedData read(Path path) {
    return read(List.of(path), ColumnChoice.ALL);
  }

  /** Reads data with the same columns as one dataset. Ids that clash get their file's name. */
  public static LoadedData read(List<Path> paths, ColumnChoice choice) {
    List<Gaps> sources = Readers.read(paths, choice::names).stream().map(Gaps::new).toList();
    List<Recording> recordings = sources.stream().map(Gaps::filled).toList();
    choice.check(recordings.getFirst());
    List<String> notes =
        new ArrayList<>(
            recordings.getFirst().kind() == DataKind.VIDEOS
                ? List.of()
                : choice.notesOnWhatIsAside(recordings.getFirst()));
    Spaces spaces = SpaceInference.infer(recordings, choice, notes);
    require(
        !spaces.observationNames().contains(LoggedReward.NAME),
        "the name %s is kept for --repair; rename that column, or --exclude it"
            .formatted(LoggedReward.NAME));
    return assemble(
        sources,
        spaces,
        recordings.getFirst().path().toString(),
        choice,
        !choice.excludesRewards(),
        notes);
  }

  /**
   * Reads data in the form that a model takes, but for any video. It has no rewards if its own
   * cannot be used.
   */
  public static LoadedData readFor(SavedModel model, List<Path> paths) {
    ColumnChoice learned = ColumnChoice.of(model);
    boolean repaired = LoggedReward.isIn(model.model().spaces());
    return assemble(
        Readers.read(paths, learned::names).stream().map(Gaps::new).toList(),
        VideoColumns.dropFrom(LoggedReward.dropFrom(model.model().spaces())),
        "the reward",
        new ColumnChoice(learned.columns(), learned.exclude(), List.of(), repaired),
        repaired,
        new ArrayList<>());
  }

  /** Reads more data in the form of some that has been read with this choice of columns. */
  public static LoadedData readLike(Spaces spaces, ColumnChoice choice, List<Path> paths) {
    return assemble(
        Readers.read(paths, choice::names).stream().map(Gaps::new).toList(),
        VideoColumns.dropFrom(LoggedReward.dropFrom(spaces)),
        "the data",
        choice,
        choice.repair(),
        new ArrayList<>());
  }

  /** Episodes whose rows have the form of these spaces, and know their values exactly. */
  public record Converted(Spaces spaces, List<RawEpisode> episodes) {}

  /**
   * Returns the same episodes as a converted copy needs them: with every input that can be read.
   */
  public static Converted withEveryColumn(LoadedData data, Collection<String> notes) {
    List<Recording> recordings =
        data.recordings().stream().map(Readers::withFinalObservations).toList();
    ColumnChoice choice = everyColumn(data);
    choice
        .exclude()
        .forEach(
            name ->
                notes.add(
                    "column " + CsvText.quote(name) + " cannot be read, and is not in the output"));
    Spaces spaces = everyColumnOf(data);
    List<RawEpisode> episodes = new ArrayList<>();
    for (Recording recording : recordings) {
      var encoder =
          new EpisodeEncoder(
              recording,
              spaces,
              recordings.getFirst().path().toString(),
              choice,
              new ArrayList<>());
      recording.episodes().forEach(raw -> episodes.add(encoder.encode(raw)));
    }
    return new Converted(spaces, episodes);
  }

  /** Returns the form of the steps that {@link #withEveryColumn} gives. */
  public static Spaces everyColumnOf(LoadedData data) {
    return SpaceInference.infer(data.recordings(), everyColumn(data), new ArrayList<>());
  }

  private static ColumnChoice everyColumn(LoadedData data) {
    List<String> faulty =
        data.recordings().stream()
            .flatMap(
                r -> Stream.concat(r.observations().all().stream(), r.actions().all().stream()))
            .filter(column -> column.fault() != null && column.aside() == null)
            .map(Column::name)
            .distinct()
            .toList();
    return new ColumnChoice(
        Stream.concat(Stream.of("*"), data.usedColumns().stream()).toList(), faulty, List.of());
  }

  private static LoadedData assemble(
      List<Gaps> sources,
      Spaces spaces,
      String taker,
      ColumnChoice choice,
      boolean needsRewards,
      List<String> notes) {
    List<Recording> recordings = sources.stream().map(Gaps::filled).toList();
    List<String> prefixes = idPrefixes(recordings);
    List<RecordedEpisode> episodes = new ArrayList<>();
    List<Preference> preferences = new ArrayList<>();
    Map<Episode, LoadedData.Origin> origins = new HashMap<>();
    Map<String, Long> held = new LinkedHashMap<>();
    for (int i = 0; i < recordings.size(); i++) {
      Gaps source = sources.get(i);
      Recording recording = source.filled();
      notes.addAll(recording.notes());
      var encoder = new EpisodeEncoder(recording, spaces, taker, choice, notes);
      encoder
          .columns()
          .forEach(column -> held.merge(column.name(), source.missing(column), Long::sum));
      Function<RawEpisode, Episode> keyedForm = EpisodeHashes.keyedForm(source.stored());
      int first = episodes.size();
      for (RawEpisode raw : recording.episodes()) {
        RawEpisode encoded = encoder.encode(raw);
        var episode =
            new Episode(
                encoded.observations(),
                encoded.actions(),
                keyedForm.apply(source.stored().episodes().get(episodes.size() - first)));
        float[] rewards = rewards(recording, raw, needsRewards, notes);
        if (choice.repair()) {
          require(
              rewards != null && !spaces.holdsImages(),
              recording.path()
                  + (rewards == null
                      ? ": a repair starts from the data's own reward, and it has none"
                      : ": a repair is a formula, which images cannot give"));
          episode = LoggedReward.addTo(episode, requireNonNull(rewards));
        }
        episodes.add(
            new RecordedEpisode(
                prefixes.get(i) + raw.id(),
                episode,
                rewards,
                encoded.last() == null ? null : encoded.last().row(0)));
        origins.put(episode, new LoadedData.Origin(recording, raw, choice.videos(raw.videos())));
      }
      if (recording.details() instanceof Recording.PairLabels(List<Double> targets)) {
        for (double target : targets) {
          preferences.add(
              new Preference(
                  Clip.whole(episodes.get(first++).episode()),
                  Clip.whole(episodes.get(first++).episode()),
                  target));
        }
      }
    }
    held.forEach(
        (name, count) -> {
          if (count > 0) {
            notes.add(
                "column %s lacks %d of its values, which hold the last one before them"
                    .formatted(CsvText.quote(name), count));
          }
        });
    return new LoadedData(
        new Dataset(choice.repair() ? LoggedReward.addTo(spaces) : spaces, episodes),
        preferences,
        notes.stream().distinct().toList(),
        recordings,
        origins,
        held.keySet(),
        () -> null);
  }

  private static float @Nullable [] rewards(
      Recording recording, RawEpisode raw, boolean needed, List<String> notes) {
    try {
      return Gaps.rewards(recording, raw, notes);
    } catch (BadInputException e) {
      if (needed) {
        throw e;
      }
      return null;
    }
  }

  /**
   * Returns nothing if ids are unique, and else the shortest end of each path that tells it apart.
   */
  private static List<String> idPrefixes(List<Recording> recordings) {
    if (recordings.size() == 1
        || areDistinct(
            recordings.stream().flatMap(r -> r.episodes().stream()).map(RawEpisode::id).toList())) {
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
