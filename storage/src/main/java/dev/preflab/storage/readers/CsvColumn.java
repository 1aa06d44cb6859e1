package dev.preflab.storage.readers;

import static java.util.Objects.requireNonNull;

import dev.preflab.core.BadInputException;
import dev.preflab.storage.arrays.Limits;
import dev.preflab.storage.csv.CsvRow;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the cells of one column. Its first value says whether it holds numbers or categories. */
final class CsvColumn {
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

  private enum State {
    EMPTY,
    NUMBERS,
    TEXT,
    TIMES,
    FAULTY
  }

  private final int index;
  private final Map<String, Integer> codes = new HashMap<>();
  private final List<String> categories = new ArrayList<>();
  private State state = State.EMPTY;
  private @Nullable String firstOddCell;
  private @Nullable String fault;

  CsvColumn(int index) {
    this.index = index;
  }

  /** Returns the cell's number or its category's position; NaN if it has neither. */
  float read(CsvRow row) {
    if (state == State.TIMES) {
      return Float.NaN;
    }
    float value = state == State.TEXT ? Float.NaN : (float) row.numberOrNaN(index);
    return Float.isFinite(value) ? number(value) : state == State.FAULTY ? value : word(row);
  }

  private float number(float value) {
    if (state == State.EMPTY) {
      state = State.NUMBERS;
      if (firstOddCell != null) {
        fail(firstOddCell);
      }
    }
    return value;
  }

  private float word(CsvRow row) {
    String text = row.text(index);
    Integer code = codes.get(text);
    if (code != null) {
      return code.floatValue();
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
      return Float.NaN;
    }
    if (!Double.isNaN(row.numberOrNaN(index))) {
      return fail(firstOddCell);
    }
    if (state == State.EMPTY && DATE_OR_TIME.matcher(text).matches()) {
      state = State.TIMES;
      return Float.NaN;
    }
    return NEARLY_A_NUMBER.matcher(text).matches()
        ? fail(row.notANumber(index))
        : newCategory(row, text);
  }

  private float newCategory(CsvRow row, String text) {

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

  private float fail(String message) {
    state = State.FAULTY;
    fault = message;
    return Float.NaN;
  }

  boolean holdsTimes() {
    return state == State.TIMES;
  }

  /** Says whether every cell so far was a number, and throws unless all or none were. */
  boolean requireNumbersOrNothing() {
    if (state != State.NUMBERS && state != State.EMPTY) {
      throw new BadInputException(requireNonNull(fault == null ? firstOddCell : fault));
    }
    return state == State.NUMBERS;
  }

  Column describe(String name, String group, int position) {
    Column.Content content =
        switch (state) {
          case EMPTY, TIMES -> Column.Content.EMPTY;
          case TEXT -> Column.Content.CATEGORIES;
          case NUMBERS, FAULTY -> Column.Content.MAYBE_CHOICES;
        };
    return new Column(name, group, position, content, List.copyOf(categories), fault);
  }
}
