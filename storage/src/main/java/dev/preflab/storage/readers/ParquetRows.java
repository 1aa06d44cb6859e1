package dev.preflab.storage.readers;

import dev.preflab.core.BadInputException;
import dev.preflab.storage.arrays.Limits;
import dev.preflab.storage.arrays.NumericArray;
import dev.preflab.storage.arrays.ParquetFile;
import dev.preflab.storage.csv.CsvText;
import dev.preflab.storage.csv.TableRow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A Parquet file as a table, of which this is each row in turn. */
final class ParquetRows implements TableRow {
  /** A column has numbers, so many to a row, or else texts. */
  private record Cells(String name, double[] numbers, int width, List<String> texts) {}

  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");

  private final Path path;
  private final long rows;
  private final List<Cells> columns = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final List<Column> unread = new ArrayList<>();
  private int row;

  ParquetRows(ParquetFile file) {
    path = file.path();
    rows = file.rows();
    Limits.check(path, rows, file.names().size());
    for (String stored : file.names()) {
      String name = stored.replace('/', '.');
      boolean id = Role.of(name).equals(Optional.of(Role.EPISODE)) && !file.holdsLists(stored);
      if (file.holdsText(stored) || (id && file.holdsNumbers(stored))) {
        columns.add(new Cells(name, new double[0], 0, file.texts(stored)));
      } else if (file.holdsNumbers(stored)) {
        addNumbers(name, file.array(stored));
      } else {
        notes.add(
            "column "
                + CsvText.quote(name)
                + " holds neither numbers nor text, and is not an observation");
      }
    }
  }

  private void addNumbers(String name, NumericArray array) {
    try {
      columns.add(
          new Cells(name, array.values(), (int) array.size(1, Integer.MAX_VALUE), List.of()));
    } catch (BadInputException e) {
      unread.add(Column.of(name, name, 0, Column.Content.NUMBERS).withFault(e.getMessage()));
    }
  }

  List<String> names() {
    return columns.stream().map(Cells::name).toList();
  }

  /** Returns the columns that failed, as lists of different lengths do, each with its fault. */
  List<Column> unread() {
    return unread;
  }

  List<String> notes() {
    return notes;
  }

  void forEachRow(Consumer<TableRow> visitor) {
    for (row = 0; row < rows; row++) {
      visitor.accept(this);
    }
  }

  @Override
  public boolean isBlank(int column) {
    return column < 0 || (Double.isNaN(numberOrNaN(column)) && text(column).isEmpty());
  }

  @Override
  public String text(int column) {
    if (column < 0) {
      return "";
    }
    Cells cells = columns.get(column);
    return switch (cells.width) {
      case 0 -> cells.texts.get(row).strip();
      case 1 -> Double.isNaN(cells.numbers[row]) ? "" : CsvText.spell(cells.numbers[row]);
      default -> "[...]";
    };
  }

  @Override
  public double numberOrNaN(int column) {
    Cells cells = columns.get(column);
    return cells.width == 1
        ? cells.numbers[row]
        : cells.width == 0 && NUMBER.matcher(text(column)).matches()
            ? Double.parseDouble(text(column))
            : Double.NaN;
  }

  @Override
  public double @Nullable [] vector(int column) {
    Cells cells = columns.get(column);
    return cells.width > 1
        ? Arrays.copyOfRange(cells.numbers, row * cells.width, (row + 1) * cells.width)
        : TableRow.super.vector(column);
  }

  @Override
  public String place() {
    return path + ", row " + row;
  }

  @Override
  public String place(int column) {
    return place() + ", column " + CsvText.quote(columns.get(column).name);
  }
}
