package dev.preflab.api;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Spaces;
import dev.preflab.session.offline.ClipLength;
import dev.preflab.session.source.DatasetClips;
import dev.preflab.storage.Glimpse;
import dev.preflab.storage.SavedModel;
import dev.preflab.storage.datasets.LabelCsv;
import dev.preflab.storage.datasets.LoadedData;
import dev.preflab.video.Glimpses;
import dev.preflab.video.VideoSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Episodes with the same columns, from arrays or from files. Values are copied and checked. */
public final class Episodes {
  private final Spaces spaces;
  private final List<RecordedEpisode> all = new ArrayList<>();
  private @Nullable LoadedData files;
  private String name = "arrays";
  private Consumer<String> notices = _ -> {};

  private Episodes(Spaces spaces) {
    this.spaces = spaces;
  }

  /** Starts with no episodes, for observations with these names and no actions. */
  public static Episodes withColumns(String... names) {
    return of(Spaces.of(List.of(names), new ActionSpace.None()));
  }

  /** Starts with no episodes, for steps of this form. */
  public static Episodes of(Spaces spaces) {
    require(spaces.observationSize() >= 1, "name at least one observation column");
    return new Episodes(spaces);
  }

  static Episodes copyOf(Dataset dataset) {
    var episodes = new Episodes(dataset.spaces());
    dataset.episodes().forEach(episodes::append);
    return episodes;
  }

  static Episodes of(LoadedData data, String name, Consumer<String> notices) {
    var episodes = new Episodes(data.dataset().spaces());
    episodes.all.addAll(data.dataset().recorded());
    episodes.files = data;
    episodes.name = name;
    episodes.notices = notices;
    return episodes;
  }

  private Clip append(Episode episode) {
    all.add(new RecordedEpisode(Integer.toString(all.size()), episode, null, null));
    return Clip.whole(episode);
  }

  /** Adds an episode without actions, as [step][column], and returns the whole of it as a clip. */
  public Clip add(float[][] observations) {
    return add(observations, new float[observations.length][0]);
  }

  /**
   * Adds an episode, and returns the whole of it as a clip. Both arrays are [step][column], and a
   * discrete action is one column that holds its index.
   */
  public Clip add(float[][] observations, float[][] actions) {
    return append(StepTables.episode(spaces, observations, actions));
  }

  /** Adds the episodes of another recording with the same columns. */
  public void addAll(Episodes other) {
    require(spaces.equals(other.spaces), "the episodes have other columns than these");
    Set<Episode> present = new HashSet<>(list());
    other.list().stream().filter(present::add).forEach(this::append);
  }

  /** Returns the episodes in the order in which they were added. */
  public List<Episode> list() {
    return all.stream().map(RecordedEpisode::episode).toList();
  }

  /** Returns the columns. */
  public Spaces spaces() {
    return spaces;
  }

  /** Returns what the data calls each episode, in the same order. */
  public List<String> ids() {
    return all.stream().map(RecordedEpisode::id).toList();
  }

  /** Reads a label CSV of any kind about these episodes. Skips are left out. */
  public List<Feedback> readAnswers(Path labels) {
    return LabelCsv.read(labels, dataset(), notices).feedback();
  }

  /** Returns the answers that a pair file holds; other data has none. */
  public List<Preference> answers() {
    return files == null ? List.of() : files.preferences();
  }

  String name() {
    return name;
  }

  Dataset dataset() {
    require(!all.isEmpty(), "there are no episodes to learn from");
    return new Dataset(spaces, all);
  }

  /** Returns them with no clips yet. */
  DatasetClips source() {
    LoadedData read = files;
    return new DatasetClips(
            name,
            dataset(),
            List.of(),
            episode -> read == null ? Map.of() : read.columnHashes(episode))
        .filmed(() -> read == null ? null : read.encoding());
  }

  DatasetClips source(ClipLength length) {
    return source().cutInto(length.cut(list(), files == null ? 0 : files.stepsPerSecond()));
  }

  @Nullable LoadedData files() {
    return files;
  }

  /** Returns the frames of their videos that a reward rates highest and lowest. */
  List<Glimpse> glimpses(SavedModel saved, VideoSettings video) {
    LoadedData data = files();
    return data == null ? List.of() : Glimpses.of(saved, data, video.device());
  }
}
