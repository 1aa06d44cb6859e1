package dev.preflab.storage.datasets;

import dev.preflab.core.BadInputException;
import dev.preflab.storage.csv.CsvText;
import dev.preflab.storage.readers.Column;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds a file's columns by name: exactly if it can, and otherwise in any letter case. */
final class ColumnIndex {
  private final Path file;
  private final Map<String, Column> byName = new HashMap<>();
  private final Map<String, List<Column>> byKey;

  ColumnIndex(Path file, List<Column> columns) {
    this.file = file;
    columns.forEach(column -> byName.put(column.name(), column));
    byKey = columns.stream().collect(Collectors.groupingBy(column -> CsvText.key(column.name())));
  }

  Optional<Column> find(String name) {
    return Optional.ofNullable(byName.get(name))
        .or(
            () ->
                Optional.ofNullable(byKey.get(CsvText.key(name)))
                    .filter(alike -> alike.size() == 1)
                    .map(List::getFirst));
  }

  /** Returns a column that is fit for use. {@code why} says who wants it, should it be missing. */
  Column get(String name, String why) {
    return usable(
        find(name)
            .orElseThrow(
                () ->
                    new BadInputException(
                        "%s: it has no column %s, %s".formatted(file, CsvText.quote(name), why))));
  }

  static Column usable(Column column) {
    if (column.fault() != null) {
      throw new BadInputException(
          column.fault() + "; fix it, or leave the column out with --exclude");
    }
    return column;
  }
}
