package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.rl.Rows;
import dev.preflab.storage.arrays.ArrayFile;
import dev.preflab.storage.arrays.Limits;
import dev.preflab.storage.arrays.NumericArray;
import dev.preflab.storage.csv.CsvText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * How episodes lie in flat arrays: one after another, or along an axis of their own. A step's row
 * is its place in the flattened array of rewards.
 */
final class FlatLayout {
  private static final String[] LENGTHS = {
    "episode_lengths", "lengths", "traj_lengths", "path_lengths", "ep_lens"
  };
  private static final String[] VALID = {"valid", "mask"};

  /** A second axis shorter than this may run over agents, not over steps. */
  private static final int FEWEST_STEPS = 8;

  private final ArrayFile file;
  private final Map<String, Role> flags;
  private final Optional<String> ids;
  private final Optional<double[]> lengths;
  private final long[] observed;
  private final long[] shape;
  private final EpisodeEnds ends = new EpisodeEnds();
  private final BitSet lastOfStreams = new BitSet();
  private final List<String> notes = new ArrayList<>();

  FlatLayout(ArrayFile file, String observations, String actions, String rewards) {
    this.file = file;
    List<String> names =
        Stream.concat(
                file.children("").stream(),
                file.children("infos").stream().map(name -> "infos/" + name))
            .toList();
    flags = Role.flagsAmong(names);
    flags.keySet().removeIf(name -> !file.holdsNumbers(name) && !Bookkeeping.includes(name));
    ids = Role.EPISODE.among(names, file.path()).filter(file::holdsNumbers);
    lengths = file.find(LENGTHS).filter(file::holdsNumbers).map(name -> file.array(name).values());
    observed = shapeOf(observations).orElseGet(() -> file.array(observations).shape());
    shape = findShape(shapeOf(actions), rewards);
    Limits.check(
        file.placeOf(observations),
        (long) LongStream.of(shape).asDoubleStream().reduce(1, (a, b) -> a * b),
        1);
    require(steps() > 0, file.path() + ": it holds no steps");
  }

  private Optional<long[]> shapeOf(String path) {
    return file.arraysUnder(path).stream()
        .filter(file::holdsNumbers)
        .findFirst()
        .map(name -> file.array(name).shape());
  }

  private long[] findShape(Optional<long[]> actions, String rewards) {
    Optional<long[]> byValues =
        Stream.concat(Stream.of(rewards), flags.keySet().stream())
            .flatMap(name -> shapeOf(name).stream())
            .filter(this::sharesTwoAxes)
            .findFirst();
    BooleanSupplier oneEach =
        () ->
            flags.keySet().stream()
                .allMatch(
                    name -> DoubleStream.of(file.array(name).values()).allMatch(flag -> flag == 1));
    boolean stacked =
        observed.length > 2
            && !file.has(rewards)
            && (oneEach.getAsBoolean()
                || lengths.filter(all -> all.length == observed[0]).isPresent())
            && actions
                .map(this::sharesTwoAxes)
                .orElse(observed.length == 3 || observed.length == 5);
    return byValues
        .or(() -> stacked ? Optional.of(actions.orElse(observed)) : Optional.empty())
        .map(axes -> Arrays.copyOf(axes, 2))
        .orElse(new long[] {observed.length == 0 ? 1 : observed[0]});
  }

  /** An episode may have one more observation than it has steps. */
  private boolean sharesTwoAxes(long[] axes) {
    return axes.length > 1
        && observed.length > 1
        && axes[1] > 1
        && axes[0] == observed[0]
        && (axes[1] == observed[1] || axes[1] + 1 == observed[1]);
  }

  long[] shape() {
    return shape;
  }

  int rowAxes() {
    return shape.length;
  }

  int steps() {
    return (int) (shape[0] * across());
  }

  private int across() {
    return rowAxes() == 1 ? 1 : (int) shape[1];
  }

  List<String> notes() {
    return notes;
  }

  private boolean hasExtraObservation() {
    return rowAxes() == 2 && observed[1] > shape[1];
  }

  int[] observationRows(int[] rows) {
    return hasExtraObservation()
        ? IntStream.of(rows).map(row -> row + row / across()).toArray()
        : rows;
  }

  /**
   * Says whether the observation after an episode's last is its own, and not the next episode's.
   */
  boolean hasFinalObservation(int[] rows) {
    return hasExtraObservation() && lastOfStreams.get(rows[rows.length - 1]);
  }

  /** Says whether nothing in the file marks the episodes that reach a time limit. */
  boolean mayHideResets() {
    return rowAxes() == 1
        && ids.isEmpty()
        && Stream.of(Role.TRUNCATED, Role.DONE, Role.FIRST, Role.LAST).noneMatch(ends::has);
  }

  /** Reads the flags. */
  EpisodeEnds ends() {
    flags.forEach(
        (name, role) -> {
          NumericArray array = file.array(name);
          long size = array.size(0, Integer.MAX_VALUE);
          if (rowAxes() == 2 && size == shape[0]) {
            require(
                across() >= FEWEST_STEPS || shape[0] < FEWEST_STEPS,
                array.place()
                    + ": it has one axis, but the rewards have two; give each agent's steps a file of their own");
            var last = new BitSet();
            StepArrays.flags(array, (int) size).stream()
                .forEach(episode -> last.set(episode * across() + statedLength(episode) - 1));
            ends.add(role, last, steps());
          } else if (size < steps()
              && (role == Role.FIRST || role == Role.LAST)
              && DoubleStream.of(array.values()).anyMatch(value -> value > 1)) {
            addPositions(name, role, array.values());
          } else {
            ends.add(role, StepArrays.flags(array, steps()), steps());
          }
        });
    if (rowAxes() == 1
        && lengths.filter(all -> DoubleStream.of(all).sum() == steps()).isPresent()) {
      double[] sums = lengths.orElseThrow().clone();
      Arrays.parallelPrefix(sums, Double::sum);
      addPositions(file.find(LENGTHS).orElseThrow(), Role.LAST, sums);
    }
    return ends;
  }

  /**
   * An end is given as the last step's position or as the one past it, which the last end shows.
   */
  private void addPositions(String name, Role role, double[] positions) {
    int past = role == Role.LAST && positions[positions.length - 1] == steps() ? 1 : 0;
    require(
        DoubleStream.of(positions).allMatch(at -> at >= past && at <= steps())
            && (role == Role.FIRST || positions[positions.length - 1] >= steps() - 1),
        file.placeOf(name) + ": these positions do not fit " + steps() + " steps");
    var set = new BitSet();
    DoubleStream.of(positions).forEach(at -> set.set((int) at - past));
    ends.add(role, set, steps());
  }

  /** Returns each episode's rows, by its id. */
  Map<String, int[]> episodes(Observations observations, Features actions) {
    Optional<NumericArray> idOfStep =
        ids.map(file::array)
            .filter(array -> rowAxes() == 1 && array.size(0, Integer.MAX_VALUE) == steps());
    if (idOfStep.isPresent()) {
      return byId(idOfStep.get());
    }
    require(
        rowAxes() == 2 || !ends.isEmpty(),
        file.path()
            + ": nothing says where episodes end; add an array 'terminals', 'timeouts' or 'episode'");
    if (rowAxes() == 1) {
      return numbered(cut(List.of(StepArrays.range(0, steps()))));
    }
    if (isTimeFirst()) {
      notes.add(
          "the first axis runs over time, and the second over %d environments".formatted(across()));
      return numbered(
          cut(
              IntStream.range(0, across())
                  .mapToObj(
                      copy ->
                          IntStream.range(0, (int) shape[0])
                              .map(t -> t * across() + copy)
                              .toArray())
                  .toList()));
    }
    notes.add("the first axis runs over episodes, and the second over their steps");
    BitSet valid =
        file.find(VALID).map(name -> StepArrays.flags(file.array(name), steps())).orElse(null);
    List<int[]> streams =
        IntStream.range(0, (int) shape[0])
            .mapToObj(
                episode ->
                    withoutPadding(
                        IntStream.of(StepArrays.range(episode * across(), statedLength(episode)))
                            .filter(row -> valid == null || valid.get(row))
                            .toArray(),
                        valid != null || lengths.isPresent(),
                        observations,
                        actions))
            .filter(rows -> rows.length > 0)
            .toList();
    streams.forEach(rows -> lastOfStreams.set(rows[rows.length - 1]));
    long padding = steps() - streams.stream().mapToLong(rows -> rows.length).sum();
    if (padding > 0) {
      notes.add("%d steps after the ends of episodes are padding".formatted(padding));
    }
    return numbered(cut(streams));
  }

  private List<int[]> cut(List<int[]> streams) {
    notes.addAll(ends.study(streams));
    return streams.stream().flatMap(rows -> ends.cut(rows).stream()).toList();
  }

  private static Map<String, int[]> numbered(List<int[]> episodes) {
    Map<String, int[]> byId = new LinkedHashMap<>();
    episodes.forEach(rows -> byId.put(String.valueOf(byId.size()), rows));
    return byId;
  }

  /** Logs that were joined use an id again after its episode has ended, and are numbered anew. */
  private Map<String, int[]> byId(NumericArray array) {
    Map<Double, IntStream.Builder> gathered = new LinkedHashMap<>();
    double[] values = array.values();
    IntStream.Builder own = IntStream.builder();
    for (int row = 0; row < values.length; row++) {
      if (row == 0 || values[row] != values[row - 1]) {
        own = gathered.computeIfAbsent(values[row], _ -> IntStream.builder());
      }
      own.add(row);
    }
    Map<String, int[]> byId = new LinkedHashMap<>();
    gathered.forEach((id, rows) -> byId.put(CsvText.spell(id), rows.build().toArray()));
    notes.addAll(ends.study(List.copyOf(byId.values())));
    List<int[]> pieces =
        byId.values().stream()
            .flatMap(
                rows ->
                    EpisodeEnds.cut(
                        rows,
                        (row, next) ->
                            next > row + 1 && ends.endsBetween(row, next) && !ends.isEnd(next))
                        .stream())
            .sorted(Comparator.comparingInt(rows -> rows[0]))
            .toList();
    return pieces.size() == byId.size() ? byId : numbered(pieces);
  }

  /**
   * A replay buffer has the shape [steps, environments]. Its flags fall on the first environment as
   * on any, whereas episodes seldom end at their first step, and each ends once.
   */
  private boolean isTimeFirst() {
    IntPredicate flagged =
        row -> ends.isEnd(row) || (row % across() > 0 && ends.is(Role.FIRST, row));
    boolean endsOnce =
        IntStream.range(0, (int) shape[0])
            .allMatch(
                episode ->
                    IntStream.of(StepArrays.range(episode * across(), across()))
                            .filter(
                                row ->
                                    flagged.test(row)
                                        && (row % across() == 0 || !flagged.test(row - 1)))
                            .count()
                        == 1);
    return !hasExtraObservation()
        && lengths.isEmpty()
        && !endsOnce
        && (ends.is(Role.FIRST, 1)
            || IntStream.range(0, (int) shape[0]).anyMatch(t -> ends.isEnd(t * across())));
  }

  private int statedLength(int episode) {
    double length =
        lengths.map(all -> all.length == shape[0] ? all[episode] : -1).orElse((double) across());
    if (!(length >= 1 && length <= across())) {
      throw new BadInputException(
          "%s: expected a length from 1 to %d for each of %d episodes"
              .formatted(file.placeOf(file.find(LENGTHS).orElseThrow()), across(), shape[0]));
    }
    return (int) length;
  }

  /** Padding follows an end flag that stays on or rows that stand still, or is all zeros or NaN. */
  private int[] withoutPadding(
      int[] rows, boolean stated, Observations observations, Features actions) {
    if (stated) {
      return rows;
    }
    Rows seen = observations.pick(observationRows(rows));
    Rows taken = actions.pick(rows);
    int last = rows.length - 1;
    int flagged = IntStream.range(0, rows.length).filter(t -> ends.isEnd(rows[t])).max().orElse(-1);
    int length = rows.length;
    if (flagged < 0) {
      while (length > 0
          && isBlank(seen.row(length - 1))
          && isBlank(taken.row(length - 1))
          && seen.width() + taken.width() > 2) {
        length--;
      }
    } else if (IntStream.range(flagged + 2, last)
            .allMatch(t -> Arrays.equals(seen.row(t), seen.row(last)))
        && (flagged == last
            || flagged + 2 < last
            || isBlank(taken.row(last))
            || Arrays.equals(seen.row(last), seen.row(last - 1)))) {
      length = flagged + 1;
      boolean timedOut =
          ends.is(Role.TRUNCATED, rows[flagged])
              && (flagged == 0 || !ends.is(Role.TRUNCATED, rows[flagged - 1]));
      while (!timedOut && length > 1 && ends.isEnd(rows[length - 2])) {
        length--;
      }
    }
    return Arrays.copyOf(rows, length);
  }

  private static boolean isBlank(float[] row) {
    return IntStream.range(0, row.length).noneMatch(i -> Math.abs(row[i]) > 0);
  }
}
