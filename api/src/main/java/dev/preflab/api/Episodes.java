package dev.preflab.api;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Spaces;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Episodes with the same columns, gathered from arrays. Values are copied and checked. */
public final class Episodes {
  private final Spaces spaces;
  private final List<Episode> all = new ArrayList<>();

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
    episodes.all.addAll(dataset.episodes());
    return episodes;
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
    all.add(StepTables.episode(spaces, observations, actions));
    return Clip.whole(all.getLast());
  }

  /** Adds the episodes of another recording with the same columns. */
  public void addAll(Episodes other) {
    require(spaces.equals(other.spaces), "the episodes have other columns than these");
    Set<Episode> present = new HashSet<>(all);
    all.addAll(other.all.stream().filter(present::add).toList());
  }

  /** Returns the episodes in the order in which they were added. */
  public List<Episode> list() {
    return List.copyOf(all);
  }

  /** Returns the columns. */
  public Spaces spaces() {
    return spaces;
  }

  Dataset dataset() {
    require(!all.isEmpty(), "there are no episodes to learn from");
    return new Dataset(
        spaces,
        IntStream.range(0, all.size())
            .mapToObj(i -> new RecordedEpisode(Integer.toString(i), all.get(i), null, null, false))
            .toList());
  }
}
