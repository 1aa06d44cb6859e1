package dev.preflab.preferences.formula;

import java.util.Arrays;
import java.util.List;

/**
 * What some features remember of an episode, as one row: the previous step's value of some columns,
 * each running value, and the number of steps if any is an average.
 */
public record Memory(int[] columns, List<Feature> running, boolean counts) {
  public static Memory of(List<Feature> features) {
    return new Memory(
        features.stream()
            .flatMapToInt(feature -> feature.signal().rememberedColumns())
            .distinct()
            .sorted()
            .toArray(),
        features.stream().filter(feature -> feature.timing().runs()).distinct().toList(),
        features.stream().anyMatch(feature -> feature.timing() == Timing.AVERAGE));
  }

  public int size() {
    return columns.length + running.size() + (counts ? 1 : 0);
  }

  public int slotOf(Feature feature) {
    return columns.length + running.indexOf(feature);
  }

  /** Says whether a feature could be evaluated with this memory. */
  public boolean serves(Feature feature) {
    return (!feature.timing().runs() || running.contains(feature))
        && feature
            .signal()
            .rememberedColumns()
            .allMatch(column -> Arrays.binarySearch(columns, column) >= 0);
  }
}
