package dev.preflab.storage.csv;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text in cells: how it is compared, and how it is kept from running as a formula. */
public final class CsvText {
  private static final Pattern FORMULA = Pattern.compile("'*[=+\\-@\\t\\r]");
  private static final Pattern PLAIN_NUMBER = Pattern.compile("-\\d+(\\.\\d+)?");
  private static final Pattern WORD_BREAK = Pattern.compile("[\\s_.-]+");

  /** Not "(3)", which is how accountants write -3. */
  private static final Pattern LIST =
      Pattern.compile(
          "\\[.*]|\\{.*}|(np\\.\\w+|array|tensor)\\(.*\\)|\\(.*,(\\s.*)?\\)", Pattern.DOTALL);

  /** What NumPy, PyTorch and JSON write around and between a list's numbers. */
  private static final Pattern LIST_SYNTAX =
      Pattern.compile("(?:shape=\\([^)]*\\)|\\w+=[^,)]*|[\\w.]+\\(|[\\s,;()\\[\\]{}])++");

  private static final int MOST_QUOTED = 40;

  private CsvText() {}

  /** Strips the spaces around a cell, and gives accents one form. */
  static String clean(String cell) {
    return Normalizer.normalize(cell.strip(), Normalizer.Form.NFC);
  }

  /** Returns the form in which "First Episode" and "first_episode" are the same keyword. */
  public static String key(String name) {
    String plain = Normalizer.normalize(name, Normalizer.Form.NFKC).strip();
    return String.join("_", WORD_BREAK.split(plain.toLowerCase(Locale.ROOT)));
  }

  /** Returns the numbers in a cell such as "[1. 2.]" or "tensor([1, 2])", or else null. */
  static double @Nullable [] vector(String cell) {
    if (!LIST.matcher(cell).matches()) {
      return null;
    }
    try {
      return LIST_SYNTAX
          .splitAsStream(cell)
          .filter(item -> !item.isEmpty())
          .mapToDouble(
              item ->
                  switch (item) {
                    case "True", "true", "np.True_" -> 1;
                    case "False", "false", "np.False_" -> 0;
                    case "nan", "NaN", "None", "null" -> Double.NaN;
                    default -> new BigDecimal(item).doubleValue();
                  })
          .toArray();
    } catch (NumberFormatException e) {
      return null;
    }
  }

  /** Writes a number with no needless ".0". */
  public static String spell(double number) {
    return number == (double) (long) number
        ? Long.toString((long) number)
        : Double.toString(number);
  }

  /** Puts an apostrophe before text that a spreadsheet would run. */
  public static String guard(String text) {
    return FORMULA.matcher(text).lookingAt() && !PLAIN_NUMBER.matcher(text).matches()
        ? "'" + text
        : text;
  }

  /** Undoes {@link #guard}. */
  public static String unguard(String cell) {
    return cell.startsWith("'") && FORMULA.matcher(cell).lookingAt() ? cell.substring(1) : cell;
  }

  /** Returns a user's text in quotes, short and on one line, for a message. */
  public static String quote(String text) {
    String shown = text.length() > MOST_QUOTED ? text.substring(0, MOST_QUOTED) + "..." : text;
    return "'" + shown.replaceAll("\\p{Cntrl}", " ") + "'";
  }
}
