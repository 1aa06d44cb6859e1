package dev.preflab.storage.datasets;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.arrays.Limits;
import dev.preflab.storage.csv.CsvText;
import dev.preflab.storage.readers.Column;
import dev.preflab.storage.readers.DataKind;
import dev.preflab.storage.readers.Recording;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out the form of a step from the chosen columns of one or more recordings. */
final class SpaceInference {
  /** Whole-numbered actions beyond this are more likely amounts than choices. */
  private static final int MOST_GUESSED_CHOICES = 64;

  private final List<Recording> recordings;
  private final List<String> notes;

  private SpaceInference(List<Recording> recordings, List<String> notes) {
    this.recordings = recordings;
    this.notes = notes;
  }

  /** Returns the spaces, and adds a note for each column that says nothing and is left out. */
  static Spaces infer(List<Recording> recordings, ColumnChoice choice, List<String> notes) {
    var inference = new SpaceInference(recordings, notes);
    List<Integer> imageShape = recordings.getFirst().imageShape();
    if (!imageShape.isEmpty()) {
      return Spaces.ofImages(imageShape, inference.actionSpace(inference.gather(choice::actions)));
    }
    List<String> names =
        inference.gather(choice::observations).stream().flatMap(inference::inputNames).toList();
    require(
        !names.isEmpty(),
        recordings.getFirst().path() + ": no observation column is left to learn from");
    Limits.check(recordings.getFirst().path(), 0, names.size());
    return Spaces.of(names, inference.actionSpace(inference.gather(choice::actions)));
  }

  /** Returns each column's versions, one for each recording. */
  private List<List<Column>> gather(Function<Recording, List<Column>> chosen) {
    Recording first = recordings.getFirst();
    List<List<Column>> gathered = new ArrayList<>();
    List<ColumnIndex> indexes =
        recordings.stream()
            .map(recording -> new ColumnIndex(recording.path(), chosen.apply(recording)))
            .toList();
    for (Column column : chosen.apply(first)) {
      gathered.add(
          indexes.stream()
              .map(index -> index.get(column.name(), "which " + first.path() + " has"))
              .toList());
    }
    for (Recording other : recordings) {
      chosen
          .apply(other)
          .forEach(
              column -> indexes.getFirst().get(column.name(), "which " + other.path() + " has"));
    }
    return gathered.stream().filter(this::hasValues).toList();
  }

  private boolean hasValues(List<Column> versions) {
    boolean empty = versions.stream().allMatch(column -> column.content() == Column.Content.EMPTY);
    if (empty) {
      notes.add("column " + CsvText.quote(versions.getFirst().name()) + " is empty");
    }
    return !empty;
  }

  /** Keeps a declared order. A CSV has none, and its rows' order must not decide it. */
  private List<String> categories(List<Column> versions) {
    List<String> all =
        versions.stream().flatMap(column -> column.categories().stream()).distinct().toList();
    return recordings.getFirst().kind() == DataKind.CSV ? all.stream().sorted().toList() : all;
  }

  private Stream<String> inputNames(List<Column> versions) {
    String name = versions.getFirst().name();
    List<String> categories = categories(versions);
    if (categories.size() == 1 && isNeverMissing(versions)) {
      notes.add("column " + CsvText.quote(name) + " holds one text throughout");
      return Stream.empty();
    }
    return categories.isEmpty()
        ? Stream.of(name)
        : categories.stream().map(category -> name + "=" + category);
  }

  private boolean isNeverMissing(List<Column> versions) {
    return IntStream.range(0, recordings.size())
        .allMatch(
            i -> {
              Recording recording = recordings.get(i);
              Function<Episode, Rows> part =
                  recording.actions().contains(versions.get(i))
                      ? Episode::actions
                      : Episode::observations;
              return values(recording, part, versions.get(i)).noneMatch(Double::isNaN);
            });
  }

  private ActionSpace actionSpace(List<List<Column>> columns) {
    if (columns.size() == 1) {
      List<String> categories = categories(columns.getFirst());
      int choices = categories.isEmpty() ? countChoices(columns.getFirst()) : 0;
      if (!categories.isEmpty() || choices > 0) {
        return choices > 0
            ? ActionSpace.Discrete.of(choices)
            : new ActionSpace.Discrete(categories);
      }
    }
    List<String> names = columns.stream().flatMap(this::inputNames).toList();
    return names.isEmpty() ? new ActionSpace.None() : ActionSpace.Continuous.unbounded(names);
  }

  /** Returns how many choices a column of small whole numbers has, or 0 if it holds amounts. */
  private int countChoices(List<Column> versions) {
    int choices = 0;
    for (int i = 0; i < recordings.size(); i++) {
      Column column = versions.get(i);
      Supplier<DoubleStream> actions = actionsOf(recordings.get(i), column);
      if (column.content() != Column.Content.MAYBE_CHOICES
          || actions
              .get()
              .anyMatch(
                  value -> value != (int) value || value < 0 || value >= MOST_GUESSED_CHOICES)) {
        return 0;
      }
      choices = Math.max(choices, 1 + (int) actions.get().max().orElse(0));
    }
    return choices;
  }

  private static Supplier<DoubleStream> actionsOf(Recording recording, Column column) {
    return () -> values(recording, Episode::actions, column);
  }

  private static DoubleStream values(
      Recording recording, Function<Episode, Rows> part, Column column) {
    return recording.episodes().stream()
        .map(raw -> part.apply(raw.recorded().episode()))
        .flatMapToDouble(
            rows -> {
              float[] row = new float[rows.width()];
              return IntStream.range(0, rows.count())
                  .mapToDouble(
                      t -> {
                        rows.copyRow(t, row, 0);
                        return row[column.position()];
                      });
            });
  }
}
