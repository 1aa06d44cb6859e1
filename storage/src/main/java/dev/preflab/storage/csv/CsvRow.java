package dev.preflab.storage.csv;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import dev.preflab.core.BadInputException;
import java.nio.file.Path;
import java.util.Arrays;

/** The current row of a {@link CsvTable}. It is reused, so that numbers need no strings. */
public final class CsvRow {
  private final Path file;
  private final CsvHeader header;
  private char[] characters = new char[1024];

  /** Cell i runs from bounds[i] up to bounds[i + 1]. */
  private final int[] bounds;

  private int cells;
  private boolean overflows;
  private long line;

  CsvRow(Path file, CsvHeader header) {
    this.file = file;
    this.header = header;
    bounds = new int[header.names().size() + 1];
  }

  /** Returns the handler through which the parser fills this row. */
  AbstractBaseCsvCallbackHandler<CsvRow> handler() {
    return new AbstractBaseCsvCallbackHandler<>() {
      @Override
      protected void handleBegin(long startingLine) {
        line = startingLine;
        cells = 0;
        overflows = false;
      }

      @Override
      protected void handleField(int index, char[] buffer, int from, int length, boolean quoted) {
        add(buffer, from, from + length);
      }

      @Override
      protected CsvRow buildRecord() {
        return CsvRow.this;
      }
    };
  }

  private void add(char[] buffer, int from, int to) {
    while (from < to && buffer[from] <= ' ') {
      from++;
    }
    while (from < to && buffer[to - 1] <= ' ') {
      to--;
    }
    if (cells >= bounds.length - 1) {
      overflows |= from < to;
    } else {
      int at = bounds[cells];
      if (at + to - from > characters.length) {
        characters = Arrays.copyOf(characters, 2 * (at + to - from));
      }
      System.arraycopy(buffer, from, characters, at, to - from);
      bounds[cells + 1] = at + to - from;
    }
    cells++;
  }

  /** Says whether this is a row of data, as opposed to a title, a blank or a repeated header. */
  boolean holdsData() {
    int expected = header.names().size();
    if (line <= header.line() || (bounds[Math.min(cells, expected)] == 0 && !overflows)) {
      return false;
    }
    if (overflows || (cells < expected && !onlyUnnamedFrom(cells))) {
      throw error("the row has %d cells, but the header has %d".formatted(cells, expected));
    }
    Arrays.fill(
        bounds, Math.min(cells, expected) + 1, bounds.length, bounds[Math.min(cells, expected)]);
    for (int column = 0; column < expected; column++) {
      if (!is(column, header.names().get(column))) {
        return true;
      }
    }
    return false;
  }

  private boolean onlyUnnamedFrom(int column) {
    return header.names().stream().skip(column).allMatch(String::isEmpty);
  }

  public long line() {
    return line;
  }

  /** Says whether the cell is empty, or the column is absent (-1). */
  public boolean isBlank(int column) {
    return column < 0 || bounds[column] == bounds[column + 1];
  }

  /** Returns the cell without the spaces around it; an absent column (-1) gives "". */
  public String text(int column) {
    return isBlank(column)
        ? ""
        : CsvText.clean(new String(characters, bounds[column], length(column)));
  }

  /** Compares a cell without making a string of it. */
  public boolean is(int column, String text) {
    if (length(column) != text.length()) {
      return false;
    }
    for (int i = 0; i < text.length(); i++) {
      if (characters[bounds[column] + i] != text.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private int length(int column) {
    return bounds[column + 1] - bounds[column];
  }

  /** Returns the cell's number, or NaN if it holds none. */
  public double numberOrNaN(int column) {
    int from = bounds[column];
    int length = length(column);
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
