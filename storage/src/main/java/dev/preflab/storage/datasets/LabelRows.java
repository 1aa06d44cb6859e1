package dev.preflab.storage.datasets;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.loop.Question;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.csv.CsvRow;
import dev.preflab.storage.csv.CsvTable;
import dev.preflab.storage.csv.CsvText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/** Reads the rows of one {@link LabelCsv}. */
final class LabelRows {
  private static final Set<String> YES = Set.of("1", "true", "yes", "y", "success", "succeeded");
  private static final Set<String> NO =
      Set.of("0", "false", "no", "n", "failure", "failed", "fail");

  private final CsvTable table;
  private final Spaces spaces;
  private final EpisodeIds ids;
  private final int choice;
  private final int rating;
  private final int success;
  private final int rank;
  private final List<Feedback> feedback = new ArrayList<>();
  private final List<String> reasons = new ArrayList<>();

  /** The clips and ranks of each group and rater. */
  private final Map<List<String>, Map<Clip, Double>> rankings = new LinkedHashMap<>();

  private int skips;
  private int setAside;

  LabelRows(Path file, CsvTable table, Dataset dataset) {
    this.table = table;
    spaces = dataset.spaces();
    ids = new EpisodeIds(dataset);
    choice =
        table.find("first_episode", "second_episode") >= 0
            ? table.column("choice")
            : table.find("choice");
    rating = table.find("rating");
    success = table.find("success");
    rank = table.find("rank");
    require(
        IntStream.of(choice, rating, success, rank).anyMatch(column -> column >= 0),
        file + ": the header has no column 'choice', 'rating', 'success' or 'rank'");
  }

  LabelCsv.Contents read(Consumer<String> notes) {
    Consumer<CsvRow> pairs = choice < 0 ? null : pairReader();
    Consumer<CsvRow> singles = table.find("episode") < 0 && pairs != null ? null : singleReader();
    int because = table.find("because");
    table.forEachRow(
        row -> {
          requireNonNull(singles == null || !row.isBlank(choice) ? pairs : singles).accept(row);
          if (!row.isBlank(because)) {
            reasons.add(CsvText.unguard(row.text(because)));
          }
        });
    rankings.forEach(
        (key, ranks) -> {
          double[] sorted =
              ranks.values().stream().mapToDouble(own -> own).sorted().distinct().toArray();
          if (ranks.size() > 1) {
            feedback.add(
                new Feedback.Ranking(
                    List.copyOf(ranks.keySet()),
                    ranks.values().stream()
                        .map(own -> 1 + Arrays.binarySearch(sorted, own))
                        .toList(),
                    key.getLast()));
          } else {
            skips++;
          }
        });
    if (setAside > 0) {
      notes.accept(
          "%s answers are set aside, as their made-up clips lack a column in use"
              .formatted(setAside));
    }
    return new LabelCsv.Contents(feedback, skips, reasons);
  }

  private Consumer<CsvRow> pairReader() {
    Function<CsvRow, Optional<Clip>> first = clipReader("first_");
    Function<CsvRow, Optional<Clip>> second = clipReader("second_");
    int rater = table.find("rater");
    return row -> {
      List<Clip> clips =
          Stream.of(first, second).flatMap(side -> side.apply(row).stream()).toList();
      if (clips.size() < 2) {
        setAside++;
        return;
      }
      new Question(0, Question.Kind.PAIRS, clips, "")
          .feedback(choice(row), CsvText.unguard(row.text(rater)))
          .ifPresentOrElse(feedback::add, () -> skips++);
    };
  }

  /** A row may say several things of its clip. One that says nothing is a skip. */
  private Consumer<CsvRow> singleReader() {
    Function<CsvRow, Optional<Clip>> reader = clipReader("");
    int raters = table.find("rater");
    int group = table.find("group");
    return row -> {
      Clip clip = reader.apply(row).orElse(null);
      String rater = CsvText.unguard(row.text(raters));
      if (clip == null) {
        setAside++;
        return;
      }
      if (says(row, rating)) {
        feedback.add(new Feedback.Rating(clip, number(row, rating), rater));
      }
      if (says(row, success)) {
        feedback.add(new Feedback.Success(clip, succeeded(row), rater));
      }
      if (says(row, rank)
          && rankings
                  .computeIfAbsent(List.of(row.text(group), rater), _ -> new LinkedHashMap<>())
                  .put(clip, number(row, rank))
              != null) {
        throw row.error(
            "this clip is ranked twice; give each ranking a name of its own in a column 'group'");
      }
      skips += IntStream.of(rating, success, rank).anyMatch(column -> says(row, column)) ? 0 : 1;
    };
  }

  private static boolean says(CsvRow row, int column) {
    return !row.isBlank(column) && !row.text(column).matches("(?i)skip|nan|n/?a|none|null");
  }

  private static double number(CsvRow row, int column) {
    double value = row.numberOrNaN(column);
    if (!Double.isFinite(value)) {
      throw row.error(
          column,
          CsvText.quote(row.text(column)) + " is not a number such as " + row.exampleNumber());
    }
    return value;
  }

  private boolean succeeded(CsvRow row) {
    double number = row.numberOrNaN(success);
    String word = Double.isNaN(number) ? CsvText.key(row.text(success)) : CsvText.spell(number);
    if (!YES.contains(word) && !NO.contains(word)) {
      throw row.error(success, CsvText.quote(row.text(success)) + " is not true, false, 1 or 0");
    }
    return YES.contains(word);
  }

  /** The reader gives nothing for a made-up clip that lacks a column. */
  private Function<CsvRow, Optional<Clip>> clipReader(String side) {
    int steps = table.find(side + "steps");
    int id = table.column(side + "episode");
    int start = table.find(side + "start");
    int length = table.find("length");
    return row -> {
      if (row.isBlank(steps) || !row.isBlank(id)) {
        return Optional.of(recorded(row, ids.get(row, id), start, length, side));
      }
      try {
        return MadeUpSteps.read(spaces, row.text(steps));
      } catch (JacksonException | IllegalArgumentException _) {
        throw row.error(
            steps, "these are not the steps of a made-up clip as 'preflab labels' prints them");
      }
    };
  }

  private static Clip recorded(
      CsvRow row, RecordedEpisode named, int start, int length, String side) {
    if (row.isBlank(length) && (row.isBlank(start) || row.count(start) == 0)) {
      return Clip.whole(named.episode());
    }
    // A column that only states each episode's length names the whole of it.
    if (start < 0 && side.isEmpty() && row.count(length) == named.episode().length()) {
      return Clip.whole(named.episode());
    }
    if (row.isBlank(length) || row.isBlank(start)) {
      throw row.error(
          "a clip needs both " + side + "start and length; a whole episode needs neither");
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
  }

  private Choice choice(CsvRow row) {
    String word = CsvText.key(row.text(choice));
    for (Choice known : Choice.values()) {
      if (word.equalsIgnoreCase(known.name())) {
        return known;
      }
    }
    throw row.error(
        choice,
        CsvText.quote(row.text(choice))
            + (Double.isNaN(row.numberOrNaN(choice))
                ? " is not first, second, tie or skip"
                : " is ambiguous: does it mean the first clip or the second? Write first, second, tie or skip"));
  }
}
