package dev.preflab.storage.datasets;

import static dev.preflab.core.BadInputException.require;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.preflab.core.Names;
import dev.preflab.preferences.clips.Answer;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.loop.Question;
import dev.preflab.rl.Dataset;
import dev.preflab.storage.csv.CsvTable;
import dev.preflab.storage.csv.CsvText;
import dev.preflab.storage.readers.Container;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The table of answers that {@code labels} prints and {@code learn --labels} reads. A row is a
 * comparison, or one clip's rating, success mark or rank. The header tells which kinds there are.
 */
public final class LabelCsv {
  private static final List<String> PAIRS =
      List.of(
          "first_episode",
          "first_start",
          "second_episode",
          "second_start",
          "length",
          "choice",
          "rater");
  private static final List<String> SINGLES = List.of("episode", "start", "length", "rater");
  private static final List<String> OPTIONAL =
      List.of(
          "rating", "success", "rank", "group", "because", "first_steps", "second_steps", "steps");
  private static final List<String> ALL =
      Stream.of(PAIRS, SINGLES, OPTIONAL).flatMap(List::stream).distinct().toList();

  /**
   * A clip, named by its user's episode id.
   *
   * @param length 0 for the whole episode
   * @param steps {@link MadeUpSteps} in place of an episode, or ""
   */
  public record Place(String episode, int start, int length, String steps) {}

  /** An answer to the question with this number. Its rater and its reason may be "". */
  public record Line(
      int question,
      Question.Kind kind,
      List<Place> clips,
      Answer answer,
      String rater,
      String because) {}

  /**
   * What a table says.
   *
   * @param reasons the columns that were said to decide answers
   */
  public record Contents(List<Feedback> feedback, int skips, List<String> reasons) {}

  private LabelCsv() {}

  /** Writes the table, and leaves the writer open. No text in it runs in a spreadsheet. */
  public static void write(List<Line> lines, Writer out) throws IOException {
    List<Map<String, String>> rows = lines.stream().flatMap(LabelCsv::rows).toList();
    boolean singles = rows.stream().anyMatch(row -> row.containsKey("episode"));
    boolean pairs = !singles || rows.stream().anyMatch(row -> row.containsKey("choice"));
    List<String> header =
        ALL.stream()
            .filter(
                name ->
                    (pairs && PAIRS.contains(name))
                        || (singles && SINGLES.contains(name))
                        || rows.stream().anyMatch(row -> !row.getOrDefault(name, "").isEmpty()))
            .toList();
    List<String> order =
        pairs
            ? header
            : header.stream()
                .sorted(Comparator.comparing(name -> !SINGLES.subList(0, 2).contains(name)))
                .toList();
    CsvWriter csv =
        CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out).writeRecord(order);
    rows.forEach(
        row -> csv.writeRecord(order.stream().map(name -> row.getOrDefault(name, "")).toList()));
    csv.flush();
  }

  private static Stream<Map<String, String>> rows(Line line) {
    boolean pair = line.kind == Question.Kind.PAIRS;
    return IntStream.range(0, pair ? 1 : line.clips.size())
        .mapToObj(
            i -> {
              Map<String, String> row =
                  new HashMap<>(
                      Map.of(
                          "rater",
                          CsvText.guard(line.rater),
                          "because",
                          i == 0 ? CsvText.guard(line.because) : ""));
              put(row, pair ? "first_" : "", line.clips.get(i));
              if (pair) {
                put(row, "second_", line.clips.getLast());
              }
              row.put(
                  "group",
                  line.kind == Question.Kind.RANKINGS ? Integer.toString(line.question) : "");
              String column =
                  switch (line.kind) {
                    case PAIRS -> "choice";
                    case RANKINGS -> "rank";
                    case RATINGS -> "rating";
                    case SUCCESS -> "success";
                  };
              row.put(
                  column,
                  switch (line.answer) {
                    case Choice choice -> Names.kebab(choice.name());
                    case Answer.Ranks(List<Integer> ranks) -> ranks.get(i).toString();
                    case Answer.Score(double value) -> CsvText.spell(value);
                  });
              return row;
            });
  }

  private static void put(Map<String, String> row, String side, Place clip) {
    row.put(side + "episode", CsvText.guard(clip.episode));
    row.put(side + "start", clip.length == 0 ? "" : Integer.toString(clip.start));
    row.put("length", clip.length == 0 ? "" : Integer.toString(clip.length));
    row.put(side + "steps", clip.steps);
  }

  /** Reads the answers, or names the first line that does not fit the data. */
  public static Contents read(Path file, Dataset dataset, Consumer<String> notes) {
    require(Container.of(file) == Container.TEXT, file + ": labels must be a CSV file");
    return new LabelRows(file, CsvTable.open(file, Set.copyOf(ALL)), dataset).read(notes);
  }
}
