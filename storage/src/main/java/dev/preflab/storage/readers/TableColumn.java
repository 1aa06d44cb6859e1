package dev.preflab.storage.readers;

import static java.util.Objects.requireNonNull;

import dev.preflab.core.BadInputException;
import dev.preflab.storage.arrays.FloatTable;
import dev.preflab.storage.arrays.Limits;
import dev.preflab.storage.csv.TableRow;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the cells of one column. Its first value says whether it holds numbers or categories.
 *
 * <p>What {@link #read} returns goes into a table that episodes' keys are hashes of, and so must
 * never change. A column with gaps or vectors is therefore read once more, into a table of its own.
 */
final class TableColumn {
  private static final Set<String> MISSING = Set.of("", "nan", "na", "n/a", "#n/a", "null", "<na>");
  private static final Pattern DATE_OR_TIME =
      Pattern.compile(
          "\\d{1,4}([-/.])\\d{1,2}\\1\\d{2,4}([ T,].*)?|\\d{1,2}[ -]\\p{L}{3,9}[ -]\\d{2,4}.*|(.* )?\\d{1,2}:\\d\\d.*");

  /**
   * Such as "1,234.5", "12 kg", "(3)", "inf" or "[1, 2]": no categories, but not readable either.
   */
  private static final Pattern NEARLY_A_NUMBER =
      Pattern.compile(
          "(\\w+\\()?[-+\\u2212(\\[\\s\\p{Sc}]*(\\p{Nd}[\\p{Nd}'\\u00a0\\u202f]*([-.,%)\\]\\s\\p{Sc}].*)?|(?i:inf|infinity))",
          Pattern.DOTALL);

  private static final Set<String> NOTHING = Set.of("none", "[]");

  private enum State {
    EMPTY,
    NUMBERS,
    TEXT,
    TIMES,
    NOT_PLAIN
  }

  private final Path file;
  private final int index;
  private final Map<String, Integer> codes = new HashMap<>();
  private final List<String> categories = new ArrayList<>();
  private State state = State.EMPTY;
  private @Nullable String firstOddCell;
  private @Nullable String notPlain;
  private @Nullable String fault;
  private @Nullable FloatTable own;

  TableColumn(Path file, int index) {
    this.file = file;
    this.index = index;
  }

  /** Returns the cell's number or its category's position; NaN if it has neither. */
  double read(TableRow row) {
    if (state == State.TIMES) {
      return Double.NaN;
    }
    double value = state == State.TEXT ? Double.NaN : row.numberOrNaN(index);
    return Float.isFinite((float) value)
        ? number(value)
        : state == State.NOT_PLAIN ? value : word(row);
  }

  private double number(double value) {
    if (state == State.EMPTY) {
      state = State.NUMBERS;
      if (firstOddCell != null) {
        fail(firstOddCell);
      }
    }
    return value;
  }

  private double word(TableRow row) {
    String text = row.text(index);
    Integer code = codes.get(text);
    if (code != null) {
      return code;
    }
    if (state != State.TEXT && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
      return number(text.equalsIgnoreCase("true") ? 1 : 0);
    }
    if (state == State.NUMBERS) {
      return fail(row.notANumber(index));
    }
    if (firstOddCell == null) {
      firstOddCell = row.notANumber(index);
    }
    if (MISSING.contains(text.toLowerCase(Locale.ROOT))) {
      return Double.NaN;
    }
    if (!Double.isNaN(row.numberOrNaN(index))) {
      return fail(firstOddCell);
    }
    if (state == State.EMPTY && DATE_OR_TIME.matcher(text).matches()) {
      state = State.TIMES;
      return Double.NaN;
    }
    return NEARLY_A_NUMBER.matcher(text).matches()
            || (state == State.EMPTY && !text.equals("[]") && row.vector(index) != null)
        ? fail(row.notANumber(index))
        : newCategory(row, text);
  }

  private double newCategory(TableRow row, String text) {

    if (codes.size() == Limits.CATEGORIES) {
      return fail(
          "%s: more than %d different texts are too many for categories"
              .formatted(row.place(index), Limits.CATEGORIES));
    }
    state = State.TEXT;
    String category = categoryOf(text);
    if (!categories.contains(category)) {
      categories.add(category);
    }
    codes.put(text, categories.indexOf(category));
    return categories.indexOf(category);
  }

  /** "Left" and "left." are one category, but the single letters "K" and "k" are two. */
  private static String categoryOf(String text) {
    String plain =
        Normalizer.normalize(text, Normalizer.Form.NFKC).replaceFirst("(?<=\\p{L})\\.$", "");
    return plain.length() > 1 ? plain.toLowerCase(Locale.ROOT) : plain;
  }

  private double fail(String message) {
    state = State.NOT_PLAIN;
    notPlain = message;
    return Double.NaN;
  }

  /** Says whether the row that was just read must also go to {@link #readAgain}. */
  boolean needsOwnTable() {
    return state == State.NOT_PLAIN && fault == null;
  }

  /** Reads a cell as a number, a vector or a gap. The plain values of so many rows precede it. */
  void readAgain(TableRow row, int rows, IntToDoubleFunction earlier) {
    double[] cell = numbers(row);
    if (own == null) {
      if (cell == null || !NOTHING.containsAll(categories)) {
        fault = cell == null && categories.isEmpty() ? unreadable(row) : notPlain;
        return;
      }
      own = new FloatTable(file, Math.max(1, cell.length));
      for (int t = 0; t < rows; t++) {
        double value = categories.isEmpty() ? earlier.applyAsDouble(t) : Double.NaN;
        add(own, Double.isNaN(value) ? new double[0] : new double[] {value}, row);
      }
    }
    if (cell == null) {
      fault = unreadable(row);
    } else {
      add(own, cell, row);
    }
  }

  private void add(FloatTable table, double[] cell, TableRow row) {
    if (cell.length == 0) {
      table.add(
          DoubleStream.generate(() -> Double.NaN).limit(table.width()).toArray(), table.width());
    } else if (cell.length == table.width()) {
      table.add(cell, cell.length);
    } else {
      fault =
          "%s: the cells differ in length, with %d and with %d values"
              .formatted(row.place(index), table.width(), cell.length);
    }
  }

  /** Returns no numbers for a gap, and null for a cell that cannot be read. */
  private double @Nullable [] numbers(TableRow row) {
    double value = row.numberOrNaN(index);
    if (Float.isFinite((float) value)) {
      return new double[] {value};
    }
    String word = row.text(index).toLowerCase(Locale.ROOT);
    return MISSING.contains(word) || NOTHING.contains(word)
        ? new double[0]
        : word.equals("true") || word.equals("false")
            ? new double[] {word.equals("true") ? 1 : 0}
            : row.vector(index);
  }

  private String unreadable(TableRow row) {
    return row.text(index).matches("(?s).*\\s\\.\\.\\.[\\s,].*")
        ? row.place(index) + ": NumPy left out the middle of this vector; write it with tolist()"
        : row.notANumber(index);
  }

  /** Returns the table of a column that is not plain but can be read. */
  Optional<FloatTable> ownTable() {
    return Optional.ofNullable(fault == null ? own : null).map(FloatTable::finish);
  }

  /** Which cells of a column of free text were read depends on the order of the rows. */
  boolean isKeyed() {
    return state != State.TIMES && (state != State.NOT_PLAIN || categories.isEmpty());
  }

  boolean holdsPlainValues() {
    return state == State.NUMBERS || state == State.TEXT;
  }

  boolean holdsTimes() {
    return state == State.TIMES;
  }

  /** Says whether there are numbers, and throws if there is anything but numbers and gaps. */
  boolean requireNumbersOrNothing() {
    if (fault != null || state == State.TIMES || !NOTHING.containsAll(categories)) {
      throw new BadInputException(requireNonNull(fault == null ? firstOddCell : fault));
    }
    return state == State.NUMBERS || own != null;
  }

  Column describe(String name, String group, int position) {
    Column.Content content =
        switch (state) {
          case EMPTY, TIMES -> Column.Content.EMPTY;
          case TEXT -> Column.Content.CATEGORIES;
          case NUMBERS, NOT_PLAIN -> Column.Content.MAYBE_CHOICES;
        };
    return new Column(name, group, position, content, List.copyOf(categories), null, null, fault);
  }
}
