package dev.preflab.preferences.training;

import dev.preflab.nn.DistinctRows;
import dev.preflab.nn.LazyRows;
import dev.preflab.nn.RowSource;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.model.InputEncoding;
import dev.preflab.rl.Episode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Preferences as rows of network inputs. Each distinct step is stored once, each clip read once.
 * Images stay bytes until a batch needs them.
 */
final class EncodedPairs {
  /** A clip as the distinct rows that it visits, and how often it visits each. */
  record Visits(int[] rows, int[] counts) {}

  record Pair(Visits first, Visits second, double target) {}

  private final InputEncoding inputs;
  private final DistinctRows vectors;
  private final LazyRows images = new LazyRows();
  private final ThreadLocal<float[]> scratch;
  private final Map<Clip, Visits> clips = new HashMap<>();

  EncodedPairs(InputEncoding inputs) {
    this.inputs = inputs;
    vectors = new DistinctRows(inputs.size());
    scratch = ThreadLocal.withInitial(() -> new float[inputs.size()]);
  }

  Pair[] encode(List<Preference> preferences) {
    return preferences.stream()
        .map(
            p ->
                new Pair(
                    clips.computeIfAbsent(p.first(), this::visits),
                    clips.computeIfAbsent(p.second(), this::visits),
                    p.target()))
        .toArray(Pair[]::new);
  }

  private Visits visits(Clip clip) {
    int[] visited = new int[clip.length()];
    for (int t = 0; t < visited.length; t++) {
      visited[t] = number(clip.episode(), clip.start() + t);
    }
    Arrays.sort(visited);
    int[] counts = new int[visited.length];
    int distinct = 0;
    for (int id : visited) {
      if (distinct == 0 || visited[distinct - 1] != id) {
        visited[distinct++] = id;
      }
      counts[distinct - 1]++;
    }
    return new Visits(Arrays.copyOf(visited, distinct), Arrays.copyOf(counts, distinct));
  }

  private int number(Episode episode, int step) {
    return inputs.spaces().holdsImages()
        ? images.add(
            inputs.identity(episode, step),
            (target, at) -> System.arraycopy(encoded(episode, step), 0, target, at, inputs.size()))
        : vectors.add(encoded(episode, step), 0);
  }

  private float[] encoded(Episode episode, int step) {
    float[] row = scratch.get();
    inputs.encode(episode, step, row);
    return row;
  }

  InputEncoding inputs() {
    return inputs;
  }

  RowSource rows() {
    return inputs.spaces().holdsImages() ? images : vectors.matrix();
  }
}
