package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.rl.Rows;
import dev.preflab.storage.arrays.ArrayFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/** Reads files with all steps in one array each, as those of D4RL and of d3rlpy 1 are. */
final class FlatReader {
  static final String[] OBSERVATIONS = {"observations", "obs", "observation", "states", "state"};
  private static final String[] NEXT = {
    "next_observations", "next_obs", "next_observation", "next_states", "next_state"
  };
  private static final String[] ACTIONS = {"actions", "action", "acts", "act"};
  private static final String DISCRETE = "discrete_action";

  /** Where more steps than one in this many seem to be resets, the next observations show none. */
  private static final int MOST_RESETS = 10;

  private FlatReader() {}

  static Recording read(ArrayFile file, Predicate<String> named) {
    String observed = file.find(OBSERVATIONS).orElseThrow();
    String acted = file.find(ACTIONS).orElse(ACTIONS[0]);
    String rewarded = Role.REWARD.among(file.children(""), file.path()).orElse("rewards");
    var layout = new FlatLayout(file, observed, acted, rewarded);
    Observations observations = Observations.read(file, observed, layout.rowAxes(), named);
    Features actions = Features.actions(file, acted, layout.rowAxes());
    require(
        actions.isEmpty() || actions.rows() == layout.steps(),
        "%s: '%s' and '%s' differ in length".formatted(file.path(), acted, observed));
    var rewards = StepArrays.rewards(file, rewarded, layout.steps());
    EpisodeEnds ends = layout.ends();
    if (layout.mayHideResets() && observations instanceof Features) {
      next(file, 1, named)
          .filter(observations::hasColumnsOf)
          .filter(next -> next.rows() == layout.steps())
          .ifPresent(next -> addResets(observations, next, ends));
    }
    Map<String, int[]> steps = layout.episodes(observations, actions);
    List<RawEpisode> episodes = new ArrayList<>();
    steps.forEach(
        (id, rows) -> {
          int[] seen = layout.observationRows(rows);
          Rows last =
              layout.hasFinalObservation(rows)
                  ? observations.pick(seen[seen.length - 1] + 1)
                  : null;
          episodes.add(
              new RawEpisode(
                  id,
                  observations.pick(seen),
                  actions.pick(rows),
                  rewards.apply(rows),
                  last,
                  ends.ending(rows)));
        });
    return Recording.of(
            DataKind.FLAT,
            file.path(),
            observations,
            asStated(file, actions.columns()),
            episodes,
            new Recording.Layout(rewarded, layout.shape(), List.copyOf(steps.values())))
        .noting(layout.notes());
  }

  /** d3rlpy 1 says whether actions are discrete, and keeps either kind in floats. */
  private static Columns asStated(ArrayFile file, Columns actions) {
    if (!file.holdsNumbers(DISCRETE)) {
      return actions;
    }
    boolean discrete = !StepArrays.flags(file.array(DISCRETE), 1).isEmpty();
    return actions.map(
        column ->
            column.holding(discrete ? Column.Content.CHOICES : Column.Content.NUMBERS, List.of()));
  }

  private static Optional<Observations> next(ArrayFile file, int rowAxes, Predicate<String> named) {
    return file.find(NEXT)
        .filter(name -> file.arraysUnder(name).stream().anyMatch(file::holdsNumbers))
        .map(name -> Observations.read(file, name, rowAxes, named));
  }

  /** With no timeouts, a reset still shows where a step does not lead to the one after it. */
  private static void addResets(Observations observations, Observations next, EpisodeEnds ends) {
    int steps = observations.rows();
    Rows reached = next.pick(StepArrays.range(0, steps));
    Rows seen = observations.pick(StepArrays.range(0, steps));
    var resets = new BitSet();
    for (int row = 0; row + 1 < steps; row++) {
      boolean terminated =
          ends.is(Role.TERMINATED, row) && (row == 0 || !ends.is(Role.TERMINATED, row - 1));
      resets.set(row, !terminated && !Arrays.equals(reached.row(row), seen.row(row + 1)));
    }
    if (!resets.isEmpty() && resets.cardinality() <= steps / MOST_RESETS) {
      ends.add(Role.TRUNCATED, resets, steps);
    }
  }

  /**
   * Adds each episode's final observation, which learning does not need and which costs a second
   * array.
   */
  static Recording withFinalObservations(
      ArrayFile file, Recording recording, Recording.Layout layout, Predicate<String> named) {
    Iterator<int[]> steps = layout.rows().iterator();
    return next(file, layout.shape().length, named)
        .filter(
            next ->
                next.columns().names().equals(recording.observations().names())
                    && next.imageShape().equals(recording.imageShape())
                    && next.rows() == LongStream.of(layout.shape()).reduce(1, (a, b) -> a * b))
        .map(
            next ->
                recording.withEpisodes(
                    episode -> {
                      int[] rows = steps.next();
                      return episode.withRows(
                          episode.observations(),
                          episode.actions(),
                          next.pick(rows[rows.length - 1]));
                    }))
        .orElse(recording);
  }
}
