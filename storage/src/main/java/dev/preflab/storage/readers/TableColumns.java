package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.rl.Part;
import dev.preflab.rl.Rows;
import dev.preflab.storage.arrays.FloatTable;
import dev.preflab.storage.csv.CsvText;
import dev.preflab.storage.csv.TableRow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a table that are stored together: its observations, its actions or its rewards.
 */
final class TableColumns {
  private final List<String> names;
  private final TableColumn[] columns;
  private final FloatTable plain;
  private final double[] buffer;
  private final List<FloatTable> tables = new ArrayList<>();
  private int rows;

  TableColumns(Path file, List<String> header, List<Integer> positions) {
    names = positions.stream().map(header::get).toList();
    columns =
        positions.stream()
            .map(position -> new TableColumn(file, position))
            .toArray(TableColumn[]::new);
    plain = new FloatTable(file, columns.length);
    buffer = new double[columns.length];
  }

  void add(TableRow row) {
    for (int i = 0; i < columns.length; i++) {
      buffer[i] = columns[i].read(row);
      if (columns[i].needsOwnTable()) {
        int position = i;
        columns[i].readAgain(row, rows, t -> plain.get(t, position));
      }
    }
    plain.add(buffer, buffer.length);
    rows++;
  }

  /** Says whether a reward could be learned from its plain columns alone. */
  boolean hasPlainValues() {
    return IntStream.range(0, columns.length)
        .anyMatch(i -> columns[i].holdsPlainValues() && Role.of(names.get(i)).isEmpty());
  }

  List<String> namesOfTimes() {
    return IntStream.range(0, columns.length)
        .filter(i -> columns[i].holdsTimes())
        .mapToObj(names::get)
        .toList();
  }

  /**
   * Ends the reading, and describes the columns.
   *
   * @param keysVectors whether vectors count in an episode's key, and not just a NaN in their place
   */
  Columns finish(String root, boolean keysVectors) {
    tables.add(plain.finish());
    List<Column> all = new ArrayList<>();
    List<Column> keyed = new ArrayList<>();
    int width = columns.length;
    for (int i = 0; i < columns.length; i++) {
      String name = names.get(i);
      Column column = columns[i].describe(name, root.equals(Part.ACTION) ? root : name, i);
      List<Column> read = columns[i].holdsTimes() ? List.of() : List.of(column);
      Optional<FloatTable> own = columns[i].ownTable();
      if (own.isPresent()) {
        tables.add(own.get());
        read = new ArrayList<>();
        for (String part :
            own.get().width() == 1 ? List.of(name) : vectorNames(root, name, own.get().width())) {
          read.add(Column.of(part, column.group(), width++, Column.Content.MAYBE_CHOICES));
        }
      }
      all.addAll(read);
      keyed.addAll(
          keysVectors && own.isPresent()
              ? read
              : columns[i].isKeyed() ? List.of(column) : List.of());
    }
    keyed.sort(Comparator.comparing(column -> CsvText.key(column.name())));
    return new Columns(all, keyed, true);
  }

  private static List<String> vectorNames(String root, String name, int width) {
    boolean lone = root.equals(Part.ACTION) && CsvText.key(name).matches("actions?");
    return lone
        ? Part.names(root, List.of(), width)
        : Part.names(Part.OBSERVATION, List.of(name), width);
  }

  Rows pick(int... order) {
    return SideBySide.of(tables.stream().map(table -> table.pick(order)).toList(), order.length);
  }

  /** Ends the reading of a column of rewards, and returns what gives those of some rows. */
  Function<int[], float @Nullable []> asRewards(Path file) {
    if (columns.length == 0 || !columns[0].requireNumbersOrNothing()) {
      return _ -> null;
    }
    FloatTable table = columns[0].ownTable().orElseGet(plain::finish);
    require(
        table.width() == 1,
        file + ": column " + CsvText.quote(names.getFirst()) + " holds several rewards for a step");
    return order -> table.column(0, order);
  }
}
