package dev.preflab.bench.suite;

import dev.preflab.bench.store.Key;
import dev.preflab.core.Settings;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The runs of one task and method that differ only in their seed.
 *
 * @param axes the label along each further axis
 * @param keys the keys that the suite sets for these runs
 * @param key that of the first seed's run
 */
public record Cell(
    String task, Map<String, String> axes, String method, Map<String, String> keys, Key key) {

  public Key key(long seed) {
    return key.with("seed", seed);
  }

  public Settings settings(long seed) {
    return new Settings(keys).with("seed", seed);
  }

  /** Returns the labels that this cell shares with the other methods of its row. */
  public List<String> row() {
    return Stream.concat(Stream.of(task), axes.values().stream()).toList();
  }

  /** Returns the row in words, such as "lava, teacher noisy". */
  public String rowName() {
    return axes.entrySet().stream()
        .map(axis -> ", " + axis.getKey() + " " + axis.getValue())
        .collect(Collectors.joining("", task, ""));
  }
}
