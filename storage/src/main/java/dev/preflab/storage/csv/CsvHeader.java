package dev.preflab.storage.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Where a table's header is and how its cells are written, as the file's first rows show. */
record CsvHeader(char separator, long line, List<String> names, boolean decimalComma) {
  private static final List<Character> SEPARATORS = List.of(',', '\t', ';', '|');
  private static final int MOST_TITLE_ROWS = 50;
  private static final int SAMPLE_ROWS = 200;
  private static final int MOST_CELL_CHARACTERS = 1 << 20;

  /** A letter that is not a number's exponent. */
  private static final Pattern WORD = Pattern.compile("[\\p{L}&&[^eE]]|[eE](?![-+]?\\d+$)");

  private static final Pattern COMMA_NUMBER = Pattern.compile("[-+]?\\d+,\\d+([eE][-+]?\\d+)?");
  private static final Pattern THOUSANDS = Pattern.compile("[-+]?[1-9]\\d{0,2},\\d{3}");

  /** Picks the separator and the row that give the most expected names, and then the most words. */
  static Optional<CsvHeader> find(Path file, Predicate<String> expected) throws IOException {
    CsvHeader best = null;
    long bestScore = 0;
    for (char separator : SEPARATORS) {
      List<CsvRecord> sample = sample(file, separator);
      for (CsvRecord row : sample.subList(0, Math.min(MOST_TITLE_ROWS, sample.size()))) {
        long score = score(row.getFields(), expected);
        if (score > bestScore) {
          bestScore = score;
          List<String> names = row.getFields().stream().map(CsvText::clean).toList();
          best =
              new CsvHeader(
                  separator,
                  row.getStartingLineNumber(),
                  names,
                  hasDecimalCommas(sample, separator));
        }
      }
    }
    return Optional.ofNullable(best);
  }

  // Text after a closing quote appears while a wrong separator is tried; its successor is slower.
  @SuppressWarnings("removal")
  static CsvReader.CsvReaderBuilder reader(char separator) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .detectBomHeader(true)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .allowExtraCharsAfterClosingQuote(true)
        .maxBufferSize(MOST_CELL_CHARACTERS);
  }

  private static List<CsvRecord> sample(Path file, char separator) throws IOException {
    List<CsvRecord> rows = new ArrayList<>();
    try (var reader =
        reader(separator)
            .build(
                CsvRecordHandler.of(cells -> cells.maxFields(MOST_CELL_CHARACTERS)),
                TextFiles.open(file))) {
      reader.stream().limit(SAMPLE_ROWS).forEach(rows::add);
      return rows;
    } catch (CsvParseException e) {
      // Either the separator is wrong, or the full reading will report this with its line.
      return rows;
    }
  }

  private static long score(List<String> cells, Predicate<String> expected) {
    List<String> words = cells.stream().filter(cell -> WORD.matcher(cell).find()).toList();
    long known = words.stream().map(CsvText::key).distinct().filter(expected).count();
    return (cells.size() > 1 ? known << Integer.SIZE : 0) + words.size();
  }

  /** Between tabs, "1,234" alone could be either, so it is not taken for a number at all. */
  private static boolean hasDecimalCommas(List<CsvRecord> sample, char separator) {
    return sample.stream()
        .flatMap(row -> row.getFields().stream().map(String::strip))
        .filter(cell -> COMMA_NUMBER.matcher(cell).matches())
        .anyMatch(cell -> separator == ';' || !THOUSANDS.matcher(cell).matches());
  }
}
