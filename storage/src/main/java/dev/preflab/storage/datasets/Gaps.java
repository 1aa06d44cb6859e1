package dev.preflab.storage.datasets;

import dev.preflab.core.BadInputException;
import dev.preflab.rl.Rows;
import dev.preflab.storage.arrays.ExactRows;
import dev.preflab.storage.csv.CsvText;
import dev.preflab.storage.readers.Column;
import dev.preflab.storage.readers.Columns;
import dev.preflab.storage.readers.RawEpisode;
import dev.preflab.storage.readers.Recording;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Fills the cells that a recording lacks, each with the last value in its episode. A column for
 * which that will not do gets a fault.
 */
final class Gaps {
  /** A column may lack one cell in this many, and in any case {@link #ALWAYS_FEW}. */
  private static final int FEW = 5;

  private static final int ALWAYS_FEW = 2;

  private final Recording recording;
  private final long steps;
  private final Map<Column, Long> missing = new HashMap<>();
  private final Map<Column, String> faults = new HashMap<>();
  private final Recording filled;

  Gaps(Recording recording) {
    this.recording = recording;
    steps = recording.episodes().stream().mapToLong(RawEpisode::length).sum();
    List<Column> observed =
        recording.imageShape().isEmpty() ? numeric(recording.observations()) : List.of();
    List<Column> acted = numeric(recording.actions());
    List<RawEpisode> episodes =
        recording.episodes().stream()
            .map(
                raw ->
                    raw.withRows(
                        hold(raw, raw.observations(), observed),
                        hold(raw, raw.actions(), acted),
                        raw.last()))
            .toList();
    missing.forEach(
        (column, count) -> {
          if (count > Math.max(ALWAYS_FEW, steps / FEW)) {
            faults.put(
                column,
                "%s, column %s: %d of its %d cells are empty or NaN, too many to hold the last value"
                    .formatted(recording.path(), CsvText.quote(column.name()), count, steps));
          }
        });
    UnaryOperator<Column> judge =
        column -> faults.containsKey(column) ? column.withFault(faults.get(column)) : column;
    filled =
        recording
            .withEpisodes(episodes)
            .withColumns(recording.observations().map(judge), recording.actions().map(judge));
  }

  private static List<Column> numeric(Columns columns) {
    return columns.all().stream()
        .filter(column -> column.holdsNumbers() && column.fault() == null)
        .toList();
  }

  /** Returns the recording as it was read. */
  Recording stored() {
    return recording;
  }

  Recording filled() {
    return filled;
  }

  /** Returns how many cells of a usable column were filled. */
  long missing(Column column) {
    return missing.getOrDefault(column, 0L);
  }

  private Rows hold(RawEpisode episode, Rows rows, List<Column> columns) {
    if (columns.isEmpty()) {
      return rows;
    }
    float[] spoiled = spoiled(rows);
    Map<Integer, int[]> sources = new HashMap<>();
    for (Column column : columns) {
      if (Float.isNaN(spoiled[column.position()])) {
        sources.put(column.position(), sources(episode, rows, column));
      }
    }
    return sources.isEmpty() ? rows : new Held(rows, sources);
  }

  /** Returns NaN for each column that is not finite throughout: x - x is zero just where x is. */
  private static float[] spoiled(Rows rows) {
    float[] sums = new float[rows.width()];
    float[] row = new float[rows.width()];
    for (int t = 0; t < rows.count(); t++) {
      rows.copyRow(t, row, 0);
      addSpoiled(row, sums);
    }
    return sums;
  }

  @SuppressWarnings("IdentityBinaryExpression")
  private static void addSpoiled(float[] row, float[] sums) {
    for (int i = 0; i < row.length; i++) {
      sums[i] += row[i] - row[i];
    }
  }

  /** Returns for each step the one whose value it takes. Those before the first value take that. */
  private int[] sources(RawEpisode episode, Rows rows, Column column) {
    int[] sources = new int[rows.count()];
    int known = -1;
    for (int t = 0; t < sources.length; t++) {
      float value = (float) ExactRows.valueOf(rows, t, column.position());
      if (Float.isInfinite(value)) {
        faults.putIfAbsent(
            column,
            place(recording, episode, t, column.name()) + ": " + value + " is not a finite number");
      }
      if (Float.isNaN(value)) {
        missing.merge(column, 1L, Long::sum);
      } else {
        Arrays.fill(sources, 0, known < 0 ? t : 0, t);
        known = t;
      }
      sources[t] = Math.max(0, known);
    }
    if (known < 0) {
      faults.putIfAbsent(
          column,
          place(recording, episode, 0, column.name())
              + ": it is empty or NaN throughout the episode");
    }
    return sources;
  }

  static String place(Recording recording, RawEpisode episode, int step, String column) {
    return "%s, episode %s, step %d, column %s"
        .formatted(recording.path(), CsvText.quote(episode.id()), step, CsvText.quote(column));
  }

  /**
   * Returns an episode's rewards. A log may have none for the row of a reset, which counts as 0.
   */
  static float @Nullable [] rewards(
      Recording recording, RawEpisode episode, Collection<String> notes) {
    float[] rewards = episode.rewards();
    for (int t = 0; rewards != null && t < rewards.length; t++) {
      if (Float.isNaN(rewards[t]) && (t == 0 || t == rewards.length - 1)) {
        rewards = rewards.clone();
        rewards[t] = 0;
        notes.add(
            "the reward is blank at the %s step of an episode, where it counts as 0"
                .formatted(t == 0 ? "first" : "last"));
      } else if (!Float.isFinite(rewards[t])) {
        throw new BadInputException(
            "%s: %s; fix it, or do without rewards with --exclude reward"
                .formatted(
                    place(recording, episode, t, "reward"),
                    Float.isNaN(rewards[t])
                        ? "the reward is empty or NaN"
                        : rewards[t] + " is not a finite number"));
      }
    }
    return rewards;
  }

  /** Rows in which some columns take each value from another row. */
  private record Held(Rows rows, Map<Integer, int[]> sources) implements ExactRows {
    @Override
    public int count() {
      return rows.count();
    }

    @Override
    public int width() {
      return rows.width();
    }

    @Override
    public void copyRow(int row, float[] target, int at) {
      rows.copyRow(row, target, at);
      sources.forEach(
          (column, from) -> {
            if (from[row] != row) {
              target[at + column] = (float) exact(row, column);
            }
          });
    }

    @Override
    public double exact(int row, int column) {
      int[] from = sources.get(column);
      return ExactRows.valueOf(rows, from == null ? row : from[row], column);
    }
  }
}
