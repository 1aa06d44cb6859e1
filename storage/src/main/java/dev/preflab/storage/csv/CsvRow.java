package dev.preflab.storage.csv;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.preflab.core.BadInputException;
import java.nio.file.Path;

/** The current row of a {@link CsvTable}. It is reused, so that numbers need no strings. */
public final class CsvRow {
  private static final char TYPOGRAPHIC_MINUS = '\u2212';

  private final Path file;
  private final CsvHeader header;
  private char[] characters = {};
  private int[] bounds = {0};
  private int firstCell;
  private int cells;
  private long line;

  CsvRow(Path file, CsvHeader header) {
    this.file = file;
    this.header = header;
  }

  void moveTo(CsvBatch batch, int row) {
    characters = batch.characters;
    bounds = batch.cellBounds;
    firstCell = batch.rowBounds[row];
    cells = batch.rowBounds[row + 1] - firstCell;
    line = batch.lines[row];
  }

  /**
   * Says whether this is a row of data, and not a title, a blank, a comment or a repeated header.
   */
  boolean holdsData() {
    int expected = header.names().size();
    if (line <= header.line()
        || start(0) == start(cells)
        || (cells == 1 && expected > 1 && text(0).matches("(?s)(#|```).*"))) {
      return false;
    }
    if (cells > expected
        ? start(expected) < start(cells)
        : cells < expected && !onlyUnnamedFrom(cells)) {
      throw error("the row has %d cells, but the header has %d".formatted(cells, expected));
    }
    if (swallowsRows(cells - 1)) {
      throw error("a quote is opened and never closed");
    }
    for (int column = 0; column < expected; column++) {
      if (!is(column, header.names().get(column))) {
        return true;
      }
    }
    return false;
  }

  /** A cell with an open quote runs to the end of the file, and holds the rows that follow. */
  private boolean swallowsRows(int column) {
    return cells > 1
        && length(column) > 2 * cells
        && Double.isNaN(numberOrNaN(column))
        && text(column)
            .lines()
            .skip(1)
            .anyMatch(
                rest -> rest.chars().filter(c -> c == header.separator()).count() == cells - 1);
  }

  /** Returns where a cell starts. Those past the row's end are empty. */
  private int start(int column) {
    return bounds[firstCell + Math.min(column, cells)];
  }

  private boolean onlyUnnamedFrom(int column) {
    return header.names().stream().skip(column).allMatch(String::isEmpty);
  }

  public long line() {
    return line;
  }

  /** Says whether the cell is empty, or the column is absent (-1). */
  public boolean isBlank(int column) {
    return column < 0 || start(column) == start(column + 1);
  }

  /** Returns the cell without the spaces around it; an absent column (-1) gives "". */
  public String text(int column) {
    return isBlank(column)
        ? ""
        : CsvText.clean(new String(characters, start(column), length(column)));
  }

  /** Compares a cell without making a string of it. */
  public boolean is(int column, String text) {
    if (length(column) != text.length()) {
      return false;
    }
    for (int i = 0; i < text.length(); i++) {
      if (characters[start(column) + i] != text.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private int length(int column) {
    return start(column + 1) - start(column);
  }

  /** Returns the cell's number, or NaN if it holds none. */
  public double numberOrNaN(int column) {
    int from = start(column);
    int length = length(column);
    if (length > 0 && characters[from] == TYPOGRAPHIC_MINUS) {
      characters[from] = '-';
    }
    // Java would also take "3d" and "1f" for numbers.
    if (length == 0 || characters[from] > '9' || characters[from + length - 1] > '9') {
      return Double.NaN;
    }
    try {
      if (header.decimalComma()) {
        String text = new String(characters, from, length);
        return text.contains(".")
            ? Double.NaN
            : JavaDoubleParser.parseDouble(text.replace(',', '.'));
      }
      return JavaDoubleParser.parseDouble(characters, from, length);
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }

  /** Returns the cell's number, or throws. */
  public double number(int column) {
    double value = numberOrNaN(column);
    if (!Double.isFinite(value)) {
      throw new BadInputException(notANumber(column));
    }
    return value;
  }

  /** Returns the cell's whole number from 0 up, or throws. */
  public int count(int column) {
    double value = number(column);
    if (value < 0 || value != (int) value) {
      throw error(column, CsvText.quote(text(column)) + " is not a whole number from 0 up");
    }
    return (int) value;
  }

  /** Returns the message for a cell that should have held a number. */
  public String notANumber(int column) {
    String example = header.decimalComma() ? "-1234,5" : "-1234.5";
    return place(column)
        + (isBlank(column)
            ? ": the cell is empty"
            : ": " + CsvText.quote(text(column)) + " is not a finite number such as " + example);
  }

  /** Returns the file, line and column, to start a message. */
  public String place(int column) {
    return "%s, line %d, column %s"
        .formatted(file, line, CsvText.quote(header.names().get(column)));
  }

  public BadInputException error(String cause) {
    return new BadInputException(file + ", line " + line + ": " + cause);
  }

  public BadInputException error(int column, String cause) {
    return new BadInputException(place(column) + ": " + cause);
  }
}
