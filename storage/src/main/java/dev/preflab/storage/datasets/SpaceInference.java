package dev.preflab.storage.datasets;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Part;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Source;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.arrays.ExactRows;
import dev.preflab.storage.arrays.Limits;
import dev.preflab.storage.csv.CsvText;
import dev.preflab.storage.readers.Column;
import dev.preflab.storage.readers.Columns;
import dev.preflab.storage.readers.RawEpisode;
import dev.preflab.storage.readers.Recording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out the form of a step from the chosen columns of one or more recordings. */
final class SpaceInference {
  /** Whole-numbered actions beyond this are more likely amounts than choices. */
  private static final int MOST_GUESSED_CHOICES = 64;

  /** An origin is judged from so many runs of so many steps, spread over the data. */
  private static final int SAMPLE_SIDE = 64;

  /** A column's versions, one for each recording, and the rows that they are in. */
  private record Versions(List<Column> all, Function<RawEpisode, Rows> part) {
    Column first() {
      return all.getFirst();
    }
  }

  private final List<Recording> recordings;
  private final Collection<String> notes;

  /** Where each run of the sample starts: its recording, its episode and its step. */
  private final List<int[]> runs = new ArrayList<>();

  private SpaceInference(List<Recording> recordings, Collection<String> notes) {
    this.recordings = recordings;
    this.notes = notes;
    long steps =
        recordings.stream()
            .flatMap(recording -> recording.episodes().stream())
            .mapToLong(RawEpisode::length)
            .sum();
    long stride = Math.max(SAMPLE_SIDE, steps / SAMPLE_SIDE);
    long next = 0;
    for (int r = 0; r < recordings.size(); r++) {
      for (int e = 0; e < recordings.get(r).episodes().size(); e++) {
        int length = recordings.get(r).episodes().get(e).length();
        for (; next < length; next += stride) {
          runs.add(new int[] {r, e, (int) next});
        }
        // In small data every episode has its say.
        next = stride == SAMPLE_SIDE ? 0 : next - length;
      }
    }
  }

  /** Returns the spaces, and adds a note for each column that says nothing and is left out. */
  static Spaces infer(List<Recording> recordings, ColumnChoice choice, Collection<String> notes) {
    return new SpaceInference(recordings, notes).spaces(choice);
  }

  private Spaces spaces(ColumnChoice choice) {
    Recording first = recordings.getFirst();
    List<Versions> acted = gather(choice::actions, RawEpisode::actions);
    List<Versions> observed =
        first.imageShape().isEmpty()
            ? gather(choice::observations, RawEpisode::observations)
            : List.of();
    List<String> names = observed.stream().flatMap(this::inputNames).toList();
    require(
        !names.isEmpty()
            || !first.imageShape().isEmpty()
            || !first.episodes().getFirst().videos().isEmpty(),
        first.path() + ": no observation column is left to learn from");
    Limits.check(first.path(), 0, names.size());
    ActionSpace actions = actionSpace(acted);
    Map<String, Double> origins = new HashMap<>();
    Stream.concat(
            observed.stream(),
            actions instanceof ActionSpace.Continuous ? acted.stream() : Stream.empty())
        .filter(column -> categories(column).isEmpty())
        .forEach(column -> origins.put(column.first().name(), originOf(column)));
    origins.values().removeIf(origin -> origin == 0);
    return (first.imageShape().isEmpty()
            ? Spaces.of(names, actions)
            : Spaces.ofImages(first.imageShape(), actions))
        .withSource(
            new Source(
                names.isEmpty() ? List.of() : vectorOf(first.observations(), choice),
                actions instanceof ActionSpace.Continuous
                    ? vectorOf(first.actions().map(SpaceInference::asAmount), choice)
                    : actions.names(),
                origins));
  }

  /** Returns the whole flat vector that the columns are chosen from, if they are one. */
  static List<String> vectorOf(Columns columns, ColumnChoice choice) {
    List<Column> inputs =
        columns.all().stream()
            .filter(
                column ->
                    choice.allows(column)
                        && column.content() != Column.Content.EMPTY
                        && column.categories().size() != 1)
            .toList();
    return columns.flat() && inputs.stream().allMatch(column -> categoriesOf(column).isEmpty())
        ? inputs.stream().map(Column::name).toList()
        : List.of();
  }

  /** Returns a column's texts, or the values of the Discrete that it is declared to be. */
  static List<String> categoriesOf(Column column) {
    Part declared = column.declared();
    return declared != null && declared.kind() == Part.Kind.CHOICE
        ? declared.categories()
        : column.categories();
  }

  /** A Discrete that is part of an action stays one number. */
  static Column asAmount(Column column) {
    return new Column(
        column.name(),
        column.group(),
        column.position(),
        column.content(),
        column.categories(),
        null,
        column.aside(),
        column.fault());
  }

  private List<Versions> gather(
      Function<Recording, List<Column>> chosen, Function<RawEpisode, Rows> part) {
    Recording first = recordings.getFirst();
    List<ColumnIndex> indexes =
        recordings.stream()
            .map(recording -> new ColumnIndex(recording.path(), chosen.apply(recording)))
            .toList();
    List<Versions> gathered = new ArrayList<>();
    for (Column column : chosen.apply(first)) {
      gathered.add(
          new Versions(
              indexes.stream()
                  .map(index -> index.get(column.name(), "which " + first.path() + " has"))
                  .toList(),
              part));
    }
    for (Recording other : recordings) {
      chosen
          .apply(other)
          .forEach(
              column -> indexes.getFirst().get(column.name(), "which " + other.path() + " has"));
    }
    return gathered.stream().filter(this::saysSomething).toList();
  }

  private boolean saysSomething(Versions column) {
    String name = CsvText.quote(column.first().name());
    if (column.all.stream().allMatch(version -> version.content() == Column.Content.EMPTY)) {
      notes.add("column " + name + " is empty");
      return false;
    }
    require(
        column.all.stream().noneMatch(Column::holdsNumbers)
            || column.all.stream().allMatch(version -> version.categories().isEmpty()),
        "column " + name + " holds numbers in one file, but categories in another");
    return true;
  }

  /** Keeps a declared order. A table has none, and its rows' order must not decide it. */
  private List<String> categories(Versions column) {
    List<String> all =
        column.all.stream().flatMap(version -> categoriesOf(version).stream()).distinct().toList();
    return recordings.getFirst().kind().isTable() ? all.stream().sorted().toList() : all;
  }

  private Stream<String> inputNames(Versions column) {
    String name = column.first().name();
    List<String> categories = categories(column);
    if (categories.size() == 1
        && !column.first().holdsNumbers()
        && values(column).noneMatch(Double::isNaN)) {
      notes.add("column " + CsvText.quote(name) + " holds one text throughout");
      return Stream.empty();
    }
    return categories.isEmpty()
        ? Stream.of(name)
        : categories.stream().map(category -> Part.indicator(name, category));
  }

  private ActionSpace actionSpace(List<Versions> columns) {
    if (columns.size() == 1 && recordings.getFirst().actions().flat()) {
      List<String> choices = choices(columns.getFirst());
      if (!choices.isEmpty()) {
        return new ActionSpace.Discrete(choices);
      }
    }
    List<String> names = new ArrayList<>();
    List<Part> parts = new ArrayList<>();
    for (Versions column : columns) {
      for (String name :
          column.first().holdsNumbers()
              ? List.of(column.first().name())
              : inputNames(column).toList()) {
        names.add(name);
        parts.add(widest(column, name));
      }
    }
    return Part.actionSpace(parts) instanceof ActionSpace.Continuous box
        ? new ActionSpace.Continuous(names, box.low(), box.high(), box.dimensions())
        : new ActionSpace.None();
  }

  /** Returns the kind and the bounds that hold for every version of an action's value. */
  private static Part widest(Versions column, String name) {
    List<Part> declared =
        column.all.stream().map(Column::declared).filter(Objects::nonNull).toList();
    return declared.size() < column.all.size()
        ? new Part(
            List.of(name),
            Part.Kind.AMOUNTS,
            List.of(Double.NEGATIVE_INFINITY),
            List.of(Double.POSITIVE_INFINITY))
        : new Part(
            List.of(name),
            declared.getFirst().kind(),
            List.of(Collections.min(declared.stream().map(part -> part.low().getFirst()).toList())),
            List.of(
                Collections.max(declared.stream().map(part -> part.high().getFirst()).toList())));
  }

  /** Returns the choices of a lone column of actions, or none if it holds amounts. */
  private List<String> choices(Versions column) {
    Part declared = widest(column, "");
    if (declared.kind() == Part.Kind.CHOICE) {
      return declared.categories();
    }
    boolean stated = column.first().content() == Column.Content.CHOICES;
    if (!stated
        && !column.all.stream()
            .allMatch(version -> version.content() == Column.Content.MAYBE_CHOICES)) {
      return categories(column);
    }
    if (values(column)
        .anyMatch(
            value ->
                value != (int) value
                    || (stated
                        ? Math.abs(value) >= Limits.CATEGORIES
                        : value < 0 || value >= MOST_GUESSED_CHOICES))) {
      require(
          !stated,
          "%s: it says that its actions are discrete, but they are not all whole numbers below %d"
              .formatted(recordings.getFirst().path(), Limits.CATEGORIES));
      return List.of();
    }
    DoubleSummaryStatistics range = values(column).summaryStatistics();
    return new Part(
            List.of(),
            Part.Kind.CHOICE,
            List.of(Math.min(0, range.getMin())),
            List.of(range.getMax()))
        .categories();
  }

  private double originOf(Versions column) {
    double[] sample = new double[runs.size() * SAMPLE_SIDE];
    int size = 0;
    boolean rounded = false;
    for (int[] run : runs) {
      Rows rows = column.part.apply(recordings.get(run[0]).episodes().get(run[1]));
      for (int t = run[2]; t < Math.min(rows.count(), run[2] + SAMPLE_SIDE); t++, size++) {
        sample[size] = ExactRows.valueOf(rows, t, column.all.get(run[0]).position());
        rounded |= sample[size] != (float) sample[size];
      }
    }
    return rounded ? Source.originOf(Arrays.copyOf(sample, size)) : 0;
  }

  private DoubleStream values(Versions column) {
    return IntStream.range(0, recordings.size())
        .boxed()
        .flatMapToDouble(
            i ->
                recordings.get(i).episodes().stream()
                    .map(column.part)
                    .flatMapToDouble(
                        rows ->
                            IntStream.range(0, rows.count())
                                .mapToDouble(
                                    t ->
                                        ExactRows.valueOf(rows, t, column.all.get(i).position()))));
  }
}
