package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.rl.Part;
import dev.preflab.rl.Rows;
import dev.preflab.storage.arrays.ExactRows;
import dev.preflab.storage.arrays.FloatTable;
import dev.preflab.storage.arrays.Limits;
import dev.preflab.storage.arrays.ParquetFile;
import dev.preflab.storage.csv.CsvTable;
import dev.preflab.storage.csv.CsvText;
import dev.preflab.storage.csv.TableRow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a table with one row for each step, in text or in Parquet. */
final class TableReader {
  /** The names that mark the header. Others, such as "done", also turn up as values. */
  private static final Set<String> HEADER_MARKS =
      Set.of(
          "episode",
          "episode_id",
          "episode_index",
          "episode_number",
          "ep",
          "ep_id",
          "trajectory",
          "trajectory_id",
          "traj",
          "traj_id",
          "step",
          "step_index",
          "step_id",
          "timestep",
          "time_step");

  private static final Set<String> TOTALS = Set.of("total", "totals", "grand_total");
  private static final Pattern ACTION = Pattern.compile("actions?([_\\[\\d].*)?");
  private static final Pattern INDEX = Pattern.compile("|unnamed:_\\d+(_\\d+)?");

  private final Path file;
  private final List<String> names;
  private final TableEpisodes episodes;
  private final TableFlags flags;
  private final TableColumns observations;
  private final TableColumns actions;
  private final TableColumns rewards;
  private final Optional<String> reward;
  private @Nullable String totals;

  private TableReader(Path file, List<String> names) {
    require(
        names.stream().map(CsvText::key).noneMatch("first_episode"::equals),
        file + ": it holds labels, not episodes; give it to learn as --labels");
    Limits.check(file, 0, names.stream().filter(name -> !Bookkeeping.includes(name)).count());
    this.file = file;
    this.names = names;
    episodes = new TableEpisodes(file, names);
    flags = new TableFlags(names);
    reward = Role.REWARD.among(names, file);
    observations =
        columns(
            name ->
                !isAction(name)
                    && !INDEX.matcher(CsvText.key(name)).matches()
                    && !Bookkeeping.includes(name));
    actions = columns(TableReader::isAction);
    rewards = columns(name -> reward.equals(Optional.of(name)));
  }

  private static boolean isAction(String name) {
    return ACTION.matcher(CsvText.key(name)).matches();
  }

  private TableColumns columns(Predicate<String> wanted) {
    return new TableColumns(
        file,
        names,
        IntStream.range(0, names.size()).filter(i -> wanted.test(names.get(i))).boxed().toList());
  }

  /** Reads a file. One of several may do with nothing that tells episodes apart: it is then one. */
  static Recording readText(Path file, boolean oneOfSeveral) {
    CsvTable table = CsvTable.open(file, HEADER_MARKS);
    var reader = new TableReader(file, table.names()).requireEpisodes(oneOfSeveral);
    table.forEachRow(reader::add);
    return reader.finish(DataKind.CSV, List.of());
  }

  static Recording readParquet(Path file, boolean oneOfSeveral) {
    ParquetRows table = ParquetFile.read(file, ParquetRows::new);
    var reader = new TableReader(file, table.names()).requireEpisodes(oneOfSeveral);
    table.forEachRow(reader::add);
    return reader.finish(DataKind.PARQUET, table.unread()).noting(table.notes());
  }

  private TableReader requireEpisodes(boolean oneOfSeveral) {
    require(
        !episodes.names().isEmpty() || !flags.names().isEmpty() || oneOfSeveral,
        file
            + ": the header has no column 'episode'; add one or an end flag such as 'done', or name a folder with one file for each episode");
    return this;
  }

  /** Says whether this is a row of units under the header, or one of totals under the steps. */
  private boolean isDecoration(TableRow row) {
    int column = episodes.idColumn();
    if (column < 0 || (totals == null && episodes.continues(row))) {
      return false;
    }
    if (episodes.isEmpty() && row.text(column).matches("-?")) {
      return IntStream.range(0, names.size()).allMatch(cell -> Double.isNaN(row.numberOrNaN(cell)));
    }
    boolean isTotal = TOTALS.contains(CsvText.key(row.text(column)));
    if (!isTotal && totals != null) {
      throw new BadInputException(
          totals + ": a row of totals stands among the steps; remove it, or rename the episode");
    }
    if (isTotal) {
      totals = row.place();
    }
    return isTotal;
  }

  private void add(TableRow row) {
    if (!isDecoration(row)) {
      episodes.add(row);
      observations.add(row);
      actions.add(row);
      rewards.add(row);
      flags.add(row);
    }
  }

  private Recording finish(DataKind kind, List<Column> unread) {
    List<String> notes = new ArrayList<>();
    EpisodeEnds ends = flags.ends();
    Map<String, int[]> rows = episodes.finish(ends, notes);
    require(!rows.isEmpty(), file + ": it holds no steps");
    boolean keysVectors = kind != DataKind.CSV || !observations.hasPlainValues();
    Set<String> used = new HashSet<>(flags.names());
    used.addAll(episodes.names());
    reward.ifPresent(used::add);
    Columns observed =
        observations
            .finish(Part.OBSERVATION, keysVectors)
            .map(
                column -> used.contains(column.name()) ? column.setAside(NonInputs.EXTRA) : column);
    if (rows.size() > 1 && episodes.idColumn() >= 0) {
      String ids = names.get(episodes.idColumn());
      observed =
          new Columns(
              observed.all(),
              observed.keyed().stream().filter(column -> !column.name().equals(ids)).toList(),
              true);
    }
    Columns acted = actions.finish(Part.ACTION, keysVectors);
    Stream.of(
            names.stream().filter(name -> Bookkeeping.includes(name) && !isAction(name)),
            observations.namesOfTimes().stream(),
            actions.namesOfTimes().stream())
        .flatMap(unused -> unused)
        .filter(name -> !used.contains(name))
        .forEach(name -> notes.add("column " + CsvText.quote(name) + " is not an observation"));
    if (totals != null) {
      notes.add(
          "the totals in " + totals.substring(totals.lastIndexOf(", ") + 2) + " are not a step");
    }
    return new Recording(
        kind,
        file,
        plus(observed, unread.stream().filter(column -> !isAction(column.name()))),
        plus(acted, unread.stream().filter(column -> isAction(column.name()))),
        build(rows, ends, observed, acted, notes),
        notes,
        List.of(),
        new Recording.Plain());
  }

  private static Columns plus(Columns columns, Stream<Column> more) {
    return new Columns(
        Stream.concat(columns.all().stream(), more).toList(), columns.keyed(), columns.flat());
  }

  /**
   * Some logs give the observation at a reset, or the last one, a row with no action. In the first
   * case each action stands beside the observation that it led to.
   */
  private List<RawEpisode> build(
      Map<String, int[]> episodeRows,
      EpisodeEnds ends,
      Columns observed,
      Columns acted,
      List<String> notes) {
    boolean resetRows = episodeRows.values().stream().allMatch(rows -> hasNoAction(acted, rows[0]));
    boolean extraRows =
        resetRows
            || episodeRows.values().stream()
                .allMatch(rows -> hasNoAction(acted, rows[rows.length - 1]));
    if (extraRows) {
      notes.add(
          "each episode's %s row has no action, so it holds an observation but is not a step"
              .formatted(resetRows ? "first" : "last"));
    }
    var rewardsOf = rewards.asRewards(file);
    Function<Integer, @Nullable Rows> nextOf = nextObservations(observed);
    List<RawEpisode> built = new ArrayList<>();
    episodeRows.forEach(
        (id, rows) -> {
          int count = rows.length - (extraRows ? 1 : 0);
          if (count > 0) {
            int[] seen = Arrays.copyOf(rows, count);
            int[] taken = resetRows ? Arrays.copyOfRange(rows, 1, rows.length) : seen;
            int[] flagged = taken.clone();
            flagged[count - 1] =
                ends.isEnd(rows[rows.length - 1]) ? rows[rows.length - 1] : taken[count - 1];
            built.add(
                new RawEpisode(
                    id,
                    observations.pick(seen),
                    actions.pick(taken),
                    rewardsOf.apply(taken),
                    extraRows ? observations.pick(rows[count]) : nextOf.apply(rows[count - 1]),
                    ends.ending(flagged),
                    episodes.stepNumbers(seen),
                    List.of()));
          }
        });
    return built;
  }

  private boolean hasNoAction(Columns acted, int row) {
    Rows values = actions.pick(row);
    List<Column> filled =
        acted.all().stream()
            .filter(column -> column.content() != Column.Content.EMPTY && column.fault() == null)
            .toList();
    return !filled.isEmpty()
        && filled.stream()
            .allMatch(column -> Double.isNaN(ExactRows.valueOf(values, 0, column.position())));
  }

  /**
   * Returns what gives the observation after a row, where columns such as next_x hold all of it.
   */
  private Function<Integer, @Nullable Rows> nextObservations(Columns observed) {
    Set<String> keys = observed.names().stream().map(CsvText::key).collect(Collectors.toSet());
    Map<String, Column> later = new HashMap<>();
    observed.all().stream()
        .filter(
            column ->
                column.holdsNumbers()
                    && !NonInputs.beforeTheStep(column.name()).equals(CsvText.key(column.name())))
        .forEach(column -> later.put(NonInputs.beforeTheStep(column.name()), column));
    Map<Integer, Integer> moved = new HashMap<>();
    for (Column column : observed.all()) {
      Column next = later.get(CsvText.key(column.name()));
      if (next != null) {
        moved.put(column.position(), next.position());
      } else if (column.aside() == null && NonInputs.byName(column, keys).isEmpty()) {
        return _ -> null;
      }
    }
    return row -> {
      Rows values = observations.pick(row);
      return FloatTable.ofRow(
          values.width(),
          column -> ExactRows.valueOf(values, 0, moved.getOrDefault(column, column)));
    };
  }
}
