package dev.preflab.storage.datasets;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.csv.CsvText;
import dev.preflab.storage.datasets.Projection.Output;
import dev.preflab.storage.readers.Column;
import dev.preflab.storage.readers.DataKind;
import dev.preflab.storage.readers.Recording;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds, among a recording's columns, the inputs that some spaces name. */
final class ColumnMatcher {
  private static final String WANTED = "which the reward needs";

  private final Recording recording;
  private final ColumnChoice choice;
  private final List<String> notes;

  ColumnMatcher(Recording recording, ColumnChoice choice, List<String> notes) {
    this.recording = recording;
    this.choice = choice;
    this.notes = notes;
  }

  List<Output> observations(Spaces spaces) {
    return match(
        spaces.observationNames(),
        recording.observations(),
        choice.observations(recording),
        Recording.UNNAMED_OBSERVATION);
  }

  List<Output> actions(ActionSpace space) {
    return switch (space) {
      case ActionSpace.None _ -> List.of();
      case ActionSpace.Continuous _ ->
          match(space.names(), recording.actions(), choice.actions(recording), Recording.ACTION);
      case ActionSpace.Discrete(List<String> choices) -> List.of(discrete(choices));
    };
  }

  /** Matches by name where both sides have names, and otherwise by position. */
  private List<Output> match(
      List<String> names, List<Column> all, List<Column> chosen, String unnamed) {
    var index = new ColumnIndex(recording.path(), all);
    Predicate<String> numbered = name -> name.matches(unnamed + "(_\\d+)?");
    boolean fileIsUnnamed =
        all.stream().map(Column::name).allMatch(numbered)
            && all.stream().allMatch(column -> column.categories().isEmpty());
    boolean modelIsUnnamed = names.stream().allMatch(numbered);
    boolean noneFound = names.stream().noneMatch(name -> index.find(name).isPresent());
    List<Column> filled =
        chosen.stream().filter(column -> column.content() != Column.Content.EMPTY).toList();
    if (fileIsUnnamed || (modelIsUnnamed && noneFound)) {
      require(
          filled.size() == names.size(),
          "%s: it has %d %s columns, but the reward takes %d"
              .formatted(
                  recording.path(),
                  filled.size(),
                  unnamed.equals(Recording.ACTION) ? unnamed : "observation",
                  names.size()));
      if (noneFound) {
        if (names.size() > 1) {
          notes.add(
              "columns are matched by position, since "
                  + (fileIsUnnamed ? "the data's" : "the reward's")
                  + " have no names");
        }
        return filled.stream().map(column -> numbers(ColumnIndex.usable(column))).toList();
      }
    }
    List<Output> outputs = names.stream().map(name -> output(name, index)).toList();
    noteNewCategories(outputs);
    return outputs;
  }

  private Output output(String name, ColumnIndex index) {
    // An input "colour=red" is 1 where the column "colour" holds "red".
    for (int split = name.indexOf('=');
        split >= 0 && index.find(name).isEmpty();
        split = name.indexOf('=', split + 1)) {
      Optional<Column> found = index.find(name.substring(0, split)).map(ColumnIndex::usable);
      if (found.isPresent()) {
        Column column = found.get();
        require(
            !column.categories().isEmpty() || column.content() == Column.Content.EMPTY,
            "%s: column %s holds numbers here, but categories elsewhere"
                .formatted(recording.path(), CsvText.quote(column.name())));
        String category = name.substring(split + 1);
        return Output.lookUp(column, other -> other.equals(category) ? 1 : 0);
      }
    }
    return numbers(index.get(name, WANTED));
  }

  private void noteNewCategories(List<Output> outputs) {
    Map<Column, List<Output>> byColumn =
        outputs.stream()
            .filter(output -> output.table() != null)
            .collect(
                Collectors.groupingBy(Output::column, LinkedHashMap::new, Collectors.toList()));
    byColumn.forEach(
        (column, inputs) ->
            IntStream.range(0, column.categories().size())
                .filter(
                    i -> inputs.stream().allMatch(input -> requireNonNull(input.table())[i] == 0))
                .findFirst()
                .ifPresent(
                    i ->
                        notes.add(
                            "the reward never saw %s in column %s, and takes it for none of its categories"
                                .formatted(
                                    CsvText.quote(column.categories().get(i)),
                                    CsvText.quote(column.name())))));
  }

  private Output numbers(Column column) {
    require(
        column.categories().isEmpty() || column.countsFromZero(),
        "%s: column %s holds text where numbers are needed"
            .formatted(recording.path(), CsvText.quote(column.name())));
    return Output.copy(column);
  }

  private Output discrete(List<String> choices) {
    List<Column> columns =
        choice.actions(recording).stream()
            .filter(column -> column.content() != Column.Content.EMPTY)
            .toList();
    require(
        columns.size() == 1,
        "%s: it has %d action columns, but the reward takes one, of choices"
            .formatted(recording.path(), columns.size()));
    Column column = ColumnIndex.usable(columns.getFirst());
    if (column.categories().isEmpty() || column.countsFromZero()) {
      return Output.copy(column);
    }
    if (choices.equals(Spaces.numbered("", choices.size()))
        && column.categories().size() == choices.size()
        && recording.kind() == DataKind.MINARI) {
      // Minari stores positions; only preflab's own datasets also name them.
      return Output.copy(column);
    }
    return Output.lookUp(
        column,
        name -> {
          require(
              choices.contains(name),
              "%s: the reward knows no action %s".formatted(recording.path(), CsvText.quote(name)));
          return choices.indexOf(name);
        });
  }
}
