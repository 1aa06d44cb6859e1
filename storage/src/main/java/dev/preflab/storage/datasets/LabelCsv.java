package dev.preflab.storage.datasets;

import static dev.preflab.core.BadInputException.require;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.preflab.core.Names;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.csv.CsvRow;
import dev.preflab.storage.csv.CsvTable;
import dev.preflab.storage.csv.CsvText;
import dev.preflab.storage.readers.Container;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import tools.jackson.core.JacksonException;

/** The table of answers that {@code labels} prints and {@code learn --labels} reads. */
public final class LabelCsv {
  private static final List<String> HEADER =
      List.of(
          "first_episode",
          "first_start",
          "second_episode",
          "second_start",
          "length",
          "choice",
          "rater",
          "first_steps",
          "second_steps");

  /**
   * An answer about two clips, which are named by their users' episode ids.
   *
   * @param length the length of both clips, or {@link #WHOLE} to compare whole episodes
   * @param rater who gave it, or ""
   * @param firstSteps {@link MadeUpSteps} in place of the first episode, or ""
   */
  public record Line(
      String firstEpisode,
      int firstStart,
      String secondEpisode,
      int secondStart,
      int length,
      Choice choice,
      String rater,
      String firstSteps,
      String secondSteps) {
    public static final int WHOLE = 0;
  }

  /** An answer that has been matched to its clips. */
  public record Answer(Clip first, Clip second, Choice choice, String rater) {
    public Optional<Preference> preference() {
      return Preference.of(first, second, choice);
    }
  }

  private LabelCsv() {}

  /** Writes the table, and leaves the writer open. No text in it runs in a spreadsheet. */
  public static void write(List<Line> lines, Writer out) throws IOException {
    CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    int width =
        HEADER.size()
            - (lines.stream().allMatch(line -> (line.firstSteps() + line.secondSteps()).isEmpty())
                ? 2
                : 0);
    csv.writeRecord(HEADER.subList(0, width));
    for (Line line : lines) {
      IntFunction<String> unlessWhole =
          number -> line.length() == Line.WHOLE ? "" : String.valueOf(number);
      csv.writeRecord(
          List.of(
                  CsvText.guard(line.firstEpisode()),
                  unlessWhole.apply(line.firstStart()),
                  CsvText.guard(line.secondEpisode()),
                  unlessWhole.apply(line.secondStart()),
                  unlessWhole.apply(line.length()),
                  Names.kebab(line.choice().name()),
                  CsvText.guard(line.rater()),
                  line.firstSteps(),
                  line.secondSteps())
              .subList(0, width));
    }
    csv.flush();
  }

  /** Reads the answers, skips included, or names the first line that does not fit the data. */
  public static List<Answer> read(Path file, Dataset dataset, Consumer<String> notes) {
    require(Container.of(file) == Container.TEXT, file + ": labels must be a CSV file");
    CsvTable table = CsvTable.open(file, Set.copyOf(HEADER));
    var ids = new EpisodeIds(dataset);
    Function<CsvRow, Optional<Clip>> first = sideReader(table, "first", ids, dataset.spaces());
    Function<CsvRow, Optional<Clip>> second = sideReader(table, "second", ids, dataset.spaces());
    int choice = table.column("choice");
    int rater = table.find("rater");
    List<Answer> answers = new ArrayList<>();
    var setAside = new AtomicInteger();
    table.forEachRow(
        row ->
            first
                .apply(row)
                .flatMap(
                    one ->
                        second
                            .apply(row)
                            .map(
                                other ->
                                    new Answer(
                                        one,
                                        other,
                                        choice(row, choice),
                                        CsvText.unguard(row.text(rater)))))
                .ifPresentOrElse(answers::add, setAside::incrementAndGet));
    if (setAside.get() > 0) {
      notes.accept(
          "%s answers are set aside, as their made-up clips lack a column in use"
              .formatted(setAside));
    }
    return answers;
  }

  private static Function<CsvRow, Optional<Clip>> sideReader(
      CsvTable table, String side, EpisodeIds ids, Spaces spaces) {
    int steps = table.find(side + "_steps");
    Function<CsvRow, Clip> recorded = clipReader(table, side, ids);
    return row -> {
      if (row.isBlank(steps)) {
        return Optional.of(recorded.apply(row));
      }
      try {
        return MadeUpSteps.read(spaces, row.text(steps));
      } catch (JacksonException | IllegalArgumentException _) {
        throw row.error(
            steps, "these are not the steps of a made-up clip as 'preflab labels' prints them");
      }
    };
  }

  private static Function<CsvRow, Clip> clipReader(CsvTable table, String side, EpisodeIds ids) {
    int id = table.column(side + "_episode");
    int start = table.find(side + "_start");
    int length = table.find("length");
    return row -> {
      RecordedEpisode named = ids.get(row, id);
      if (row.isBlank(length) && (row.isBlank(start) || row.count(start) == 0)) {
        return Clip.whole(named.episode());
      }
      if (row.isBlank(length) || row.isBlank(start)) {
        throw row.error(
            "a clip needs both " + side + "_start and length; a whole episode needs neither");
      }
      int from = row.count(start);
      // A clip may run past a termination, where it shows that the episode has ended.
      int steps =
          named.terminated() && from < named.episode().length()
              ? Math.min(row.count(length), named.episode().length() - from)
              : row.count(length);
      if (steps == 0 || from > named.episode().length() - steps) {
        throw row.error(
            "%d steps from step %d do not fit episode %s, which has %d (starts count from 0)"
                .formatted(steps, from, CsvText.quote(named.id()), named.episode().length()));
      }
      return new Clip(named.episode(), from, steps);
    };
  }

  private static Choice choice(CsvRow row, int column) {
    String word = CsvText.key(row.text(column));
    for (Choice choice : Choice.values()) {
      if (word.equalsIgnoreCase(choice.name())) {
        return choice;
      }
    }
    throw row.error(
        column,
        CsvText.quote(row.text(column))
            + (Double.isNaN(row.numberOrNaN(column))
                ? " is not first, second, tie or skip"
                : " is ambiguous: does it mean the first clip or the second? Write first, second, tie or skip"));
  }
}
