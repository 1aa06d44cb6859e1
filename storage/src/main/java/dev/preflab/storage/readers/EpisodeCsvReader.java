package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.storage.arrays.FloatTable;
import dev.preflab.storage.csv.CsvRow;
import dev.preflab.storage.csv.CsvTable;
import dev.preflab.storage.csv.CsvText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a table with one row for each step. */
final class EpisodeCsvReader {
  private static final Set<String> TOTALS = Set.of("total", "totals", "grand_total");
  private static final Set<String> YES = Set.of("true", "yes", "t", "y");
  private static final Set<String> NO = Set.of("false", "no", "f", "n");

  private final Path file;
  private final CsvTable table;
  private final CsvRoles roles;
  private final Part observations;
  private final Part actions;
  private final Part rewards;
  private final BitSet terminated = new BitSet();
  private final BitSet ended = new BitSet();
  private final Map<String, EpisodeRows> episodes = new LinkedHashMap<>();
  private final List<String> unused;
  private @Nullable EpisodeRows current;
  private long totalsLine;

  /** Columns that are stored together. */
  private final class Part {
    final List<Integer> positions;
    final CsvColumn[] columns;
    final FloatTable values;
    final float[] buffer;

    Part(List<Integer> positions) {
      this.positions = positions;
      columns = positions.stream().map(CsvColumn::new).toArray(CsvColumn[]::new);
      values = FloatTable.growing(file, columns.length);
      buffer = new float[columns.length];
    }

    void add(CsvRow row) {
      for (int i = 0; i < columns.length; i++) {
        buffer[i] = columns[i].read(row);
      }
      values.add(buffer, 0);
    }

    List<Column> describe(UnaryOperator<String> groupOf) {
      List<Column> described = new ArrayList<>();
      for (int i = 0; i < columns.length; i++) {
        String name = table.names().get(positions.get(i));
        if (columns[i].holdsTimes()) {
          unused.add(name);
        } else {
          described.add(columns[i].describe(name, groupOf.apply(name), i));
        }
      }
      return described;
    }
  }

  private EpisodeCsvReader(Path file) {
    this.file = file;
    table = CsvTable.open(file, CsvRoles.HEADER_MARKS);
    roles = CsvRoles.of(table);
    unused = new ArrayList<>(roles.unused());
    observations = new Part(roles.observations());
    actions = new Part(roles.actions());
    rewards = new Part(roles.reward() < 0 ? List.of() : List.of(roles.reward()));
  }

  /** Reads a file. One of several may do without the column of ids: it is then one episode. */
  static Recording read(Path file, boolean oneOfSeveral) {
    var reader = new EpisodeCsvReader(file);
    require(
        reader.table.find("first_episode") < 0,
        file + ": it holds labels, not episodes; give it to learn as --labels");
    require(
        reader.roles.episode() >= 0 || reader.roles.step() >= 0 || oneOfSeveral,
        file
            + ": the header has no column 'episode'; add one, or name a folder with one file for each episode");
    reader.table.forEachRow(reader::add);
    return reader.finish();
  }

  /** Says whether this is a row of units under the header, or one of totals under the steps. */
  private boolean isDecoration(CsvRow row) {
    int column = roles.episode();
    if (column < 0 || (current != null && totalsLine == 0 && row.is(column, current.id()))) {
      return false;
    }
    if (current == null && row.text(column).matches("-?")) {
      return IntStream.range(0, table.names().size())
          .allMatch(cell -> Double.isNaN(row.numberOrNaN(cell)));
    }
    boolean totals =
        !episodes.containsKey(row.text(column)) && TOTALS.contains(CsvText.key(row.text(column)));
    if (!totals && totalsLine > 0) {
      throw new BadInputException(
          "%s, line %d: a row of totals stands among the steps; remove it, or rename the episode"
              .formatted(file, totalsLine));
    }
    if (totals) {
      totalsLine = row.line();
    }
    return totals;
  }

  private void add(CsvRow row) {
    if (isDecoration(row)) {
      return;
    }
    int index = observations.values.rows();
    EpisodeRows episode = episodeOf(row);
    episode.add(index, roles.step() < 0 ? episode.length() : row.number(roles.step()));
    observations.add(row);
    actions.add(row);
    rewards.add(row);
    terminated.set(index, flag(row, roles.terminated()));
    ended.set(index, terminated.get(index) || flag(row, roles.truncated()));
  }

  private EpisodeRows episodeOf(CsvRow row) {
    int column = roles.episode();
    if (current == null || (column >= 0 && !row.is(column, current.id()))) {
      String id = column < 0 ? stem(file) : CsvText.unguard(row.text(column));
      if (column >= 0 && id.isEmpty()) {
        throw row.error(column, "the cell is empty, but every row below the header must be a step");
      }
      current = episodes.computeIfAbsent(id, EpisodeRows::new);
    }
    return current;
  }

  private static String stem(Path file) {
    return file.getFileName().toString().replaceFirst("(?<=.)\\.[^.]*$", "");
  }

  private static boolean flag(CsvRow row, int column) {
    if (row.isBlank(column)) {
      return false;
    }
    double value = row.numberOrNaN(column);
    if (value == 0 || value == 1) {
      return value == 1;
    }
    String word = row.text(column).toLowerCase(Locale.ROOT);
    if (!YES.contains(word) && !NO.contains(word)) {
      throw row.error(column, CsvText.quote(row.text(column)) + " is not true, false, 1 or 0");
    }
    return YES.contains(word);
  }

  private Recording finish() {
    boolean hasRewards = roles.reward() >= 0 && rewards.columns[0].requireNumbersOrNothing();
    List<RawEpisode> built =
        episodes.values().stream().map(episode -> build(episode, hasRewards)).toList();
    List<Column> observed = observations.describe(name -> name);
    List<Column> acted = actions.describe(_ -> Recording.ACTION);
    List<String> notes =
        unused.stream()
            .map(name -> "column " + CsvText.quote(name) + " is not an observation")
            .collect(Collectors.toCollection(ArrayList::new));
    if (totalsLine > 0) {
      notes.add("the totals in line " + totalsLine + " are not a step");
    }
    return new Recording(DataKind.CSV, file, observed, acted, built, List.of(), notes);
  }

  private RawEpisode build(EpisodeRows episode, boolean hasRewards) {
    int[] rows = episode.sort(file);
    float[] stepRewards = hasRewards ? new float[rows.length] : null;
    for (int t = 0; t < rows.length; t++) {
      if (stepRewards != null) {
        stepRewards[t] = rewards.values.get(rows[t], 0);
      }
      // Without step numbers, only the flags can show that two episodes share an id.
      if (t > 0
          && ended.get(rows[t - 1])
          && !ended.get(rows[t])
          && (roles.step() < 0 || roles.episode() < 0)) {
        throw new BadInputException(
            "%s: episode %s goes on after its end flag at step %d; give each episode its own id in a column 'episode'"
                .formatted(file, CsvText.quote(episode.id()), t - 1));
      }
    }
    var steps = new Episode(observations.values.pick(rows), actions.values.pick(rows));
    return new RawEpisode(
        new RecordedEpisode(
            episode.id(), steps, stepRewards, null, terminated.get(rows[rows.length - 1])),
        episode.stepNumbers(),
        List.of());
  }
}
