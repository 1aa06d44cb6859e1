package dev.preflab.storage.csv;

import static dev.preflab.core.BadInputException.require;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.preflab.core.BadInputException;
import dev.preflab.storage.Failures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Consumer;

/**
 * A table in a text file. Any usual separator, titles above the header, blank rows, spaces around
 * cells, decimal commas and the letter case of names make no difference.
 */
public final class CsvTable {
  private final Path file;
  private final CsvHeader header;
  private final List<String> keys;

  private CsvTable(Path file, CsvHeader header) {
    this.file = file;
    this.header = header;
    keys = header.names().stream().map(CsvText::key).toList();
    Set<String> seen = new HashSet<>();
    for (String name : header.names()) {
      require(
          name.isEmpty() || seen.add(name),
          "%s, line %d: two columns are named %s"
              .formatted(file, header.line(), CsvText.quote(name)));
    }
  }

  /**
   * Finds the header.
   *
   * @param expected names that mark it, in lower case with underscores
   */
  public static CsvTable open(Path file, Set<String> expected) {
    require(Files.isRegularFile(file), file + ": no such file");
    try {
      require(Files.size(file) > 0, file + ": the file is empty");
      return new CsvTable(
          file,
          CsvHeader.find(file, expected::contains)
              .orElseThrow(
                  () -> new BadInputException(file + ": no header row with column names")));
    } catch (IOException | UncheckedIOException e) {
      throw Failures.cannotRead(file, e);
    }
  }

  /** Returns the columns' names as the file spells them. */
  public List<String> names() {
    return header.names();
  }

  /** Returns the position of the column with the first of these names that exists, or -1. */
  public int find(String... spellings) {
    for (String spelling : spellings) {
      int column = keys.indexOf(spelling);
      if (column >= 0) {
        require(
            column == keys.lastIndexOf(spelling),
            file + ": two columns are named '" + spelling + "'");
        return column;
      }
    }
    return -1;
  }

  /** Returns the position of a column that must exist. */
  public int column(String name) {
    int column = find(name);
    require(
        column >= 0,
        "%s, line %d: the header has no column '%s'".formatted(file, header.line(), name));
    return column;
  }

  /** Passes each row of data to the visitor, which must not keep it. */
  public void forEachRow(Consumer<CsvRow> visitor) {
    var row = new CsvRow(file, header);
    var filler = new CsvBatch.Filler();
    try (var reader = CsvHeader.reader(header.separator()).build(filler, TextFiles.open(file))) {
      Iterator<CsvBatch.Filler> parser = reader.iterator();
      CsvBatch batch = filler.fill(new CsvBatch(), parser);
      CsvBatch spare = new CsvBatch();
      while (batch.rows > 0) {
        // Another thread splits the next rows into cells while this one reads their numbers.
        CsvBatch target = spare;
        ForkJoinTask<CsvBatch> next = ForkJoinTask.adapt(() -> filler.fill(target, parser)).fork();
        try {
          visit(batch, row, visitor);
        } finally {
          next.quietlyJoin();
        }
        spare = batch;
        batch = next.join();
      }
    } catch (CsvParseException e) {
      throw new BadInputException(
          file
              + ", line "
              + filler.line()
              + ": a cell is too long to be data; is a closing quote missing?",
          e);
    } catch (IOException | UncheckedIOException e) {
      throw Failures.cannotRead(file, e);
    }
  }

  private static void visit(CsvBatch batch, CsvRow row, Consumer<CsvRow> visitor) {
    for (int i = 0; i < batch.rows; i++) {
      row.moveTo(batch, i);
      if (row.holdsData()) {
        visitor.accept(row);
      }
    }
  }
}
