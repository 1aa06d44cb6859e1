package dev.preflab.storage.csv;

import dev.preflab.core.BadInputException;
import org.jspecify.annotations.Nullable;

/** The current row of a table, in text or in Parquet. An absent column has the position -1. */
public interface TableRow {
  /** Says whether the cell is empty, or the column is absent. */
  boolean isBlank(int column);

  /** Returns the cell without the spaces around it; an absent column gives "". */
  String text(int column);

  /** Says whether the cell holds just this text. */
  default boolean is(int column, String text) {
    return text(column).equals(text);
  }

  /** Returns the cell's number, or NaN if it holds none. */
  double numberOrNaN(int column);

  /** Returns the numbers of a cell that holds a list of them, or else null. */
  default double @Nullable [] vector(int column) {
    return CsvText.vector(text(column));
  }

  /** Returns the file and the row, to start a message. */
  String place();

  /** Returns the file, the row and the column, to start a message. */
  String place(int column);

  /** Returns how the table would write a number, for a message. */
  default String exampleNumber() {
    return "-1234.5";
  }

  /** Returns the cell's number, or throws. */
  default double number(int column) {
    double value = numberOrNaN(column);
    if (!Double.isFinite(value)) {
      throw new BadInputException(notANumber(column));
    }
    return value;
  }

  /** Returns the cell's whole number from 0 up, or throws. */
  default int count(int column) {
    double value = number(column);
    if (value < 0 || value != (int) value) {
      throw error(column, CsvText.quote(text(column)) + " is not a whole number from 0 up");
    }
    return (int) value;
  }

  /** Returns the message for a cell that should have held a number. */
  default String notANumber(int column) {
    return place(column)
        + (isBlank(column)
            ? ": the cell is empty"
            : ": "
                + CsvText.quote(text(column))
                + " is not a finite number such as "
                + exampleNumber());
  }

  default BadInputException error(String cause) {
    return new BadInputException(place() + ": " + cause);
  }

  default BadInputException error(int column, String cause) {
    return new BadInputException(place(column) + ": " + cause);
  }
}
