package dev.preflab.storage.csv;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.nio.file.Path;

/** The current row of a {@link CsvTable}. It is reused, so that numbers need no strings. */
public final class CsvRow implements TableRow {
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
        && vector(column) == null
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

  @Override
  public boolean isBlank(int column) {
    return column < 0 || start(column) == start(column + 1);
  }

  @Override
  public String text(int column) {
    return isBlank(column)
        ? ""
        : CsvText.clean(new String(characters, start(column), length(column)));
  }

  @Override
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

  @Override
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

  @Override
  public String exampleNumber() {
    return header.decimalComma() ? "-1234,5" : TableRow.super.exampleNumber();
  }

  @Override
  public String place() {
    return file + ", line " + line;
  }

  @Override
  public String place(int column) {
    return place() + ", column " + CsvText.quote(header.names().get(column));
  }
}
