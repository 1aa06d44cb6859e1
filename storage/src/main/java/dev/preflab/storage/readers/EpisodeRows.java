package dev.preflab.storage.readers;

import dev.preflab.core.BadInputException;
import dev.preflab.storage.csv.CsvText;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers the rows of one episode, which may be apart and out of order in the file. */
final class EpisodeRows {
  private final String id;
  private int[] rows = new int[4];
  private double[] steps = new double[4];
  private int count;
  private boolean ascending = true;
  private boolean plain = true;

  EpisodeRows(String id) {
    this.id = id;
  }

  String id() {
    return id;
  }

  int length() {
    return count;
  }

  void add(int row, double step) {
    if (count == rows.length) {
      rows = Arrays.copyOf(rows, 2 * count);
      steps = Arrays.copyOf(steps, 2 * count);
    }
    ascending &= count == 0 || step > steps[count - 1];
    plain &= step == count;
    rows[count] = row;
    steps[count++] = step;
  }

  /** Puts the steps in order, and returns their rows. */
  int[] sort(Path file) {
    if (!ascending) {
      int[] order =
          IntStream.range(0, count)
              .boxed()
              .sorted(Comparator.comparingDouble(i -> steps[i]))
              .mapToInt(i -> i)
              .toArray();
      rows = IntStream.of(order).map(i -> rows[i]).toArray();
      steps = IntStream.of(order).mapToDouble(i -> steps[i]).toArray();
      for (int i = 1; i < count; i++) {
        if (steps[i] == steps[i - 1]) {
          throw new BadInputException(
              "%s: episode %s has step %s twice; each episode needs its own id, in a column 'episode'"
                  .formatted(
                      file,
                      CsvText.quote(id),
                      BigDecimal.valueOf(steps[i]).stripTrailingZeros().toPlainString()));
        }
      }
    }
    return Arrays.copyOf(rows, count);
  }

  /** Returns the sorted steps' numbers, or null if they simply count from 0. */
  double @Nullable [] stepNumbers() {
    return plain || IntStream.range(0, count).allMatch(i -> steps[i] == i)
        ? null
        : Arrays.copyOf(steps, count);
  }
}
