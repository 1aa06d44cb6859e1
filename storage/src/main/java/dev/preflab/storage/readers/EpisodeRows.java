package dev.preflab.storage.readers;

import dev.preflab.core.BadInputException;
import dev.preflab.storage.csv.CsvText;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers the rows of episodes, which may be apart and out of order in their file. */
final class EpisodeRows<K> {
  private final Map<K, IntStream.Builder> rows = new LinkedHashMap<>();
  private double[] steps = new double[0];
  private int count;

  /** Adds the file's next row, with its step's number or NaN. */
  void add(K episode, double step) {
    if (!Double.isNaN(step)) {
      steps = count < steps.length ? steps : Arrays.copyOf(steps, 2 * count + 1);
      steps[count] = step;
    }
    rows.computeIfAbsent(episode, _ -> IntStream.builder()).add(count++);
  }

  /** Ends the gathering, and returns the rows in the file's order. */
  Map<K, int[]> finish() {
    Map<K, int[]> gathered = new LinkedHashMap<>();
    rows.forEach((episode, builder) -> gathered.put(episode, builder.build().toArray()));
    return gathered;
  }

  double step(int row) {
    return steps.length == 0 ? row : steps[row];
  }

  private boolean rises(int[] episode) {
    int t = 1;
    while (t < episode.length && step(episode[t - 1]) < step(episode[t])) {
      t++;
    }
    return t >= episode.length;
  }

  /** Returns rows in the order of their steps. */
  int[] sorted(int[] episode) {
    return rises(episode)
        ? episode
        : IntStream.of(episode)
            .boxed()
            .sorted(Comparator.comparingDouble(this::step))
            .mapToInt(row -> row)
            .toArray();
  }

  /** Returns the first step number that occurs twice in these rows. */
  OptionalDouble repeatedStep(int[] episode) {
    if (rises(episode)) {
      return OptionalDouble.empty();
    }
    int[] sorted = sorted(episode);
    return IntStream.range(1, sorted.length)
        .filter(i -> step(sorted[i]) == step(sorted[i - 1]))
        .mapToDouble(i -> step(sorted[i]))
        .findFirst();
  }

  /** Returns an episode's rows in order, and throws if a step occurs twice. */
  int[] requireOrder(Path file, String id, int[] episode) {
    int[] sorted = sorted(episode);
    repeatedStep(sorted)
        .ifPresent(
            step -> {
              throw new BadInputException(
                  "%s: episode %s has step %s twice; each episode needs its own id, in a column 'episode'"
                      .formatted(file, CsvText.quote(id), CsvText.spell(step)));
            });
    return sorted;
  }

  /** Returns the numbers of these steps, or null if they simply count from 0. */
  double @Nullable [] stepNumbers(int[] episode) {
    return steps.length == 0
            || IntStream.range(0, episode.length).allMatch(t -> steps[episode[t]] == t)
        ? null
        : IntStream.of(episode).mapToDouble(row -> steps[row]).toArray();
  }
}
