package dev.preflab.storage.writers;

import static java.util.Objects.requireNonNull;

import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.arrays.ArrayContent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The arrays that offline RL libraries expect of some episodes, one episode after another. */
final class EpisodeArrays {
  private EpisodeArrays() {}

  /**
   * Returns D4RL's arrays by their names. Each episode ends in a terminal or a timeout, never both.
   */
  static Map<String, ArrayContent> flat(Dataset data) {
    List<RecordedEpisode> episodes = data.recorded();
    Map<String, ArrayContent> arrays = new LinkedHashMap<>();
    arrays.put(
        "observations",
        ArrayContent.observations(
            data.spaces(), episodes.stream().map(item -> item.episode().observations()).toList()));
    if (episodes.stream().allMatch(item -> item.finalObservation() != null)) {
      arrays.put(
          "next_observations",
          ArrayContent.observations(
              data.spaces(),
              episodes.stream()
                  .flatMap(
                      item -> Stream.of(new AfterFirst(item.episode().observations()), last(item)))
                  .toList()));
    }
    if (data.spaces().actions().width() > 0) {
      arrays.put("actions", actions(data.spaces(), episodes));
    }
    arrays.put("rewards", rewards(ArrayContent.Type.FLOAT32, episodes));
    arrays.put("terminals", ends(episodes, true));
    arrays.put("timeouts", ends(episodes, false));
    return arrays;
  }

  /** Returns the observations, and the one after the last step if it was recorded. */
  static ArrayContent observationsToTheEnd(Spaces spaces, RecordedEpisode item) {
    Rows steps = item.episode().observations();
    return ArrayContent.observations(
        spaces, item.finalObservation() == null ? List.of(steps) : List.of(steps, last(item)));
  }

  private static Rows last(RecordedEpisode item) {
    float[] last = requireNonNull(item.finalObservation());
    return Rows.of(last.length, last);
  }

  static ArrayContent actions(Spaces spaces, List<RecordedEpisode> episodes) {
    List<Rows> parts = episodes.stream().map(item -> item.episode().actions()).toList();
    return spaces.actions() instanceof ActionSpace.Discrete
        ? ArrayContent.vector(ArrayContent.Type.INT64, parts)
        : ArrayContent.matrix(parts);
  }

  static ArrayContent rewards(ArrayContent.Type type, List<RecordedEpisode> episodes) {
    return ArrayContent.vector(
        type, episodes.stream().map(item -> Rows.of(1, requireNonNull(item.rewards()))).toList());
  }

  /** Returns flags on the last steps of the episodes that terminated, or of those that did not. */
  static ArrayContent ends(List<RecordedEpisode> episodes, boolean terminated) {
    return ArrayContent.vector(
        ArrayContent.Type.BOOLEAN,
        episodes.stream()
            .<Rows>map(
                item -> new EndFlag(item.episode().length(), item.terminated() == terminated))
            .toList());
  }

  private record EndFlag(int count, boolean set) implements Rows {
    @Override
    public int width() {
      return 1;
    }

    @Override
    public void copyRow(int row, float[] target, int at) {
      target[at] = set && row == count - 1 ? 1 : 0;
    }
  }

  private record AfterFirst(Rows rows) implements Rows {
    @Override
    public int count() {
      return rows.count() - 1;
    }

    @Override
    public int width() {
      return rows.width();
    }

    @Override
    public void copyRow(int row, float[] target, int at) {
      rows.copyRow(row + 1, target, at);
    }
  }
}
