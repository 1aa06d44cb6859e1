package dev.preflab.storage.datasets;

import static java.util.Objects.requireNonNull;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.VideoColumns;
import dev.preflab.storage.VideoEncoding;
import dev.preflab.storage.readers.DataKind;
import dev.preflab.storage.readers.RawEpisode;
import dev.preflab.storage.readers.Recording;
import dev.preflab.storage.readers.VideoReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Users' data, ready to learn from. Its episodes' keys do not depend on which columns were chosen.
 */
public final class LoadedData {
  /** Where an episode comes from, and its video from each chosen camera. */
  record Origin(Recording recording, RawEpisode raw, List<VideoReference> videos) {}

  private final Dataset dataset;
  private final List<Preference> preferences;
  private final List<String> notes;
  private final List<Recording> recordings;
  private final Map<Episode, Origin> origins;
  private final Set<String> used;
  private final Supplier<@Nullable VideoEncoding> encoding;

  LoadedData(
      Dataset dataset,
      List<Preference> preferences,
      List<String> notes,
      List<Recording> recordings,
      Map<Episode, Origin> origins,
      Set<String> used,
      Supplier<@Nullable VideoEncoding> encoding) {
    this.encoding = encoding;
    this.dataset = dataset;
    this.preferences = preferences;
    this.notes = notes;
    this.recordings = recordings;
    this.origins = origins;
    this.used = used;
  }

  public Dataset dataset() {
    return dataset;
  }

  /** Returns the same with other videos, such as a manifest's. */
  public LoadedData withVideos(Map<Episode, List<VideoReference>> videos) {
    Map<Episode, Origin> filmed = new HashMap<>(origins);
    filmed.replaceAll(
        (episode, origin) ->
            new Origin(origin.recording, origin.raw, videos.getOrDefault(episode, List.of())));
    return new LoadedData(dataset, preferences, notes, recordings, filmed, used, encoding);
  }

  /**
   * Returns the same with columns for its frames, given for each episode. Those, and how they were
   * made, may come later.
   */
  public LoadedData withFrames(
      List<String> names, List<Rows> frames, Supplier<@Nullable VideoEncoding> made) {
    Map<Episode, Episode> views = new HashMap<>();
    Map<Episode, Origin> viewed = new HashMap<>();
    List<RecordedEpisode> episodes = new ArrayList<>();
    for (RecordedEpisode own : dataset.recorded()) {
      Episode view =
          VideoColumns.addTo(dataset.spaces(), own.episode(), frames.get(episodes.size()));
      views.put(own.episode(), view);
      viewed.put(view, requireNonNull(origins.get(own.episode())));
      episodes.add(new RecordedEpisode(own.id(), view, own.rewards(), null));
    }
    return new LoadedData(
        new Dataset(VideoColumns.addTo(dataset.spaces(), names), episodes),
        preferences.stream()
            .map(
                pair ->
                    (Preference)
                        pair.about(clip -> Clip.whole(requireNonNull(views.get(clip.episode())))))
            .toList(),
        notes,
        recordings,
        viewed,
        used,
        made);
  }

  /** Returns how its frames became columns, once they have; null if it has no such columns. */
  public @Nullable VideoEncoding encoding() {
    return encoding.get();
  }

  /** Returns the labels of a pair file; other kinds have none. */
  public List<Preference> preferences() {
    return preferences;
  }

  /** Returns what was left out or is missing, in words for the user. */
  public List<String> notes() {
    return notes;
  }

  /** Returns the sources, whose episodes in order are those of the dataset. */
  public List<Recording> recordings() {
    return recordings;
  }

  public DataKind kind() {
    return recordings.getFirst().kind();
  }

  /** Returns how fast its steps ran, or 0 if neither it nor its videos say. */
  public double stepsPerSecond() {
    return origins.values().stream()
        .flatMap(origin -> origin.videos.stream())
        .mapToDouble(VideoReference::fps)
        .max()
        .orElse(
            recordings.getFirst().details() instanceof Recording.FrameRate(double fps) ? fps : 0);
  }

  /** Returns the names of the files' columns that the dataset is made from. */
  Set<String> usedColumns() {
    return used;
  }

  /** Returns the steps in a second, if all the sources state the same. */
  public OptionalDouble framesPerSecond() {
    return recordings.getFirst().details() instanceof Recording.FrameRate rate
            && recordings.stream().map(Recording::details).allMatch(rate::equals)
        ? OptionalDouble.of(rate.fps())
        : OptionalDouble.empty();
  }

  /** Returns, for each episode that has any, its videos: one for each chosen camera. */
  public Map<Episode, List<VideoReference>> videos() {
    return origins.keySet().stream()
        .filter(episode -> !videosOf(episode).isEmpty())
        .collect(Collectors.toMap(episode -> episode, this::videosOf));
  }

  /** Returns an episode's videos; none if the data has no cameras or their files are missing. */
  public List<VideoReference> videosOf(Episode episode) {
    Origin origin = origins.get(episode);
    return origin == null ? List.of() : origin.videos;
  }

  /**
   * Returns, by name, a hash of the floats or texts that one of the dataset's episodes has in each
   * readable column of its file, chosen or not. A column with no value in the episode is left out.
   */
  public Map<String, Long> columnHashes(Episode episode) {
    Origin origin = origins.get(episode);
    return origin == null ? Map.of() : EpisodeHashes.ofColumns(origin.recording, origin.raw);
  }
}
