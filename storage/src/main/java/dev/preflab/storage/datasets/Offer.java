package dev.preflab.storage.datasets;

import dev.preflab.rl.Part;
import dev.preflab.rl.Pick;
import dev.preflab.rl.RowMap;
import dev.preflab.storage.datasets.Projection.Output;
import dev.preflab.storage.readers.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * All that a recording's observations, or its actions, can give a reward: inputs or not, since a
 * reward may have been learned on a column that was chosen by name.
 */
final class Offer {
  /** Stands behind the indicator of a category that the recording never has. */
  private static final Column NO_COLUMN =
      new Column("", "", 0, Column.Content.CATEGORIES, List.of(), null, null, null);

  private final List<String> names = new ArrayList<>();
  private final List<Output> outputs = new ArrayList<>();

  /** Offers these columns to a reward that wants inputs with these names. */
  Offer(List<Column> columns, List<String> wanted) {
    for (Column column : columns) {
      List<String> categories = SpaceInference.categoriesOf(column);
      int first =
          column.declared() == null || categories.isEmpty()
              ? 0
              : column.declared().low().getFirst().intValue();
      // Such a column has no categories to show, but must be found for its cause to be told.
      boolean blank = column.fault() != null || column.content() == Column.Content.EMPTY;
      String prefix = Part.indicator(column.name(), "");
      List<String> sought =
          blank
              ? wanted.stream()
                  .filter(name -> name.regionMatches(true, 0, prefix, 0, prefix.length()))
                  .toList()
              : List.of();
      if (!sought.isEmpty()) {
        sought.forEach(name -> add(name, new Output(column, 0, new float[0])));
      } else if (blank || categories.isEmpty()) {
        add(column.name(), Output.copy(column));
      } else {
        IntStream.range(0, categories.size())
            .forEach(
                i ->
                    add(
                        Part.indicator(column.name(), categories.get(i)),
                        Output.indicator(column, first + i)));
      }
    }
  }

  private void add(String name, Output output) {
    names.add(name);
    outputs.add(output);
  }

  List<String> names() {
    return names;
  }

  /** Returns what takes the picked values straight from the file's columns, with their doubles. */
  List<Output> outputs(RowMap map) {
    return map.picks().stream().map(this::output).toList();
  }

  private Output output(Pick pick) {
    return switch (pick) {
      case Pick.Copy(int at, double shift) ->
          outputs.get(at).isCopy()
              ? new Output(outputs.get(at).column(), 0 - shift, null)
              : outputs.get(at);
      case Pick.Equals(int at, float value) -> Output.indicator(outputs.get(at).column(), value);
      case Pick.Sum(int[] indicators, float[] _) when indicators.length == 0 ->
          new Output(NO_COLUMN, 0, new float[0]);
      case Pick.Sum(int[] indicators, float[] weights) -> {
        Map<Integer, Float> byValue =
            IntStream.range(0, indicators.length)
                .boxed()
                .collect(
                    Collectors.toMap(
                        i -> (int) outputs.get(indicators[i]).origin(), i -> weights[i]));
        yield Output.lookUp(
            outputs.get(indicators[0]).column(),
            Collections.min(byValue.keySet()),
            byValue.size(),
            value -> byValue.getOrDefault(value, 0f));
      }
      case Pick.LookUp(int at, float[] table) -> new Output(outputs.get(at).column(), 0, table);
    };
  }
}
