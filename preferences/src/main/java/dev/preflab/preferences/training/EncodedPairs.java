package dev.preflab.preferences.training;

import dev.preflab.nn.DistinctRows;
import dev.preflab.nn.Matrix;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.model.InputEncoding;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Preferences as rows of network inputs. Each distinct step is stored once, each clip read once.
 */
final class EncodedPairs {
  /** A clip as the distinct rows that it visits, and how often it visits each. */
  record Visits(int[] rows, int[] counts) {}

  record Pair(Visits first, Visits second, double target) {}

  private final InputEncoding inputs;
  private final DistinctRows rows;
  private final Map<Clip, Visits> clips = new HashMap<>();

  EncodedPairs(InputEncoding inputs) {
    this.inputs = inputs;
    this.rows = new DistinctRows(inputs.size());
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
    float[] row = new float[inputs.size()];
    int[] visited = new int[clip.length()];
    for (int t = 0; t < visited.length; t++) {
      inputs.encode(clip.episode(), clip.start() + t, row);
      visited[t] = rows.add(row, 0);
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

  InputEncoding inputs() {
    return inputs;
  }

  Matrix rows() {
    return rows.matrix();
  }
}
