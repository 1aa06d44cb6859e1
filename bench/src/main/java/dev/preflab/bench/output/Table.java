package dev.preflab.bench.output;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A table of text, in no format yet.
 *
 * @param rows the first is the header
 */
record Table(String title, String caption, List<List<String>> rows) {
  /** One column of a table that has a row for each item. */
  record Column<T>(String header, Function<T, String> text) {}

  /** Returns a table without the columns that would be empty. */
  static <T> Table of(String title, String caption, List<T> items, List<Column<T>> columns) {
    List<Column<T>> filled =
        columns.stream()
            .filter(column -> items.stream().map(column.text()).anyMatch(text -> !text.isEmpty()))
            .toList();
    List<List<String>> rows = new ArrayList<>();
    rows.add(filled.stream().map(Column::header).toList());
    items.forEach(
        item -> rows.add(filled.stream().map(column -> column.text().apply(item)).toList()));
    return new Table(title, caption, rows);
  }

  int width() {
    return rows.getFirst().size();
  }
}
