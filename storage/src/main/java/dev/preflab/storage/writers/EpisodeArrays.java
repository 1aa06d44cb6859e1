package dev.preflab.storage.writers;

import static java.util.Objects.requireNonNull;

import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.arrays.ArrayContent;
import dev.preflab.storage.arrays.ExactRows;
import dev.preflab.storage.readers.Ending;
import dev.preflab.storage.readers.RawEpisode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The arrays that offline RL libraries expect of some episodes, one episode after another. */
record EpisodeArrays(Spaces spaces, List<RawEpisode> episodes) {
  EpisodeArrays only(RawEpisode episode) {
    return new EpisodeArrays(spaces, List.of(episode));
  }

  /** Returns D4RL's arrays by their names. */
  Map<String, ArrayContent> flat() {
    Map<String, ArrayContent> arrays = new LinkedHashMap<>();
    arrays.put("observations", observations(episodes.stream().map(RawEpisode::observations)));
    if (episodes.stream().allMatch(episode -> episode.last() != null)) {
      arrays.put(
          "next_observations",
          observations(
              episodes.stream()
                  .flatMap(
                      episode ->
                          Stream.of(
                              new Tail(exactObservations(episode.observations()), 1),
                              requireNonNull(episode.last())))));
    }
    if (spaces.actions().width() > 0) {
      arrays.put("actions", actions());
    }
    arrays.put("rewards", rewards(ArrayContent.Type.FLOAT32));
    arrays.put("terminals", terminals());
    arrays.put("timeouts", timeouts());
    return arrays;
  }

  /** Returns what d3rlpy 1 needs besides, which tells episodes by neither of D4RL's flags. */
  Map<String, ArrayContent> forD3rlpy() {
    Rows discrete = Rows.of(1, spaces.actions() instanceof ActionSpace.Discrete ? 1 : 0);
    return Map.of(
        "episode_terminals",
        lastSteps(_ -> true),
        "discrete_action",
        new ArrayContent(ArrayContent.Type.BOOLEAN, new long[0], List.of(discrete)));
  }

  /** Returns each episode's observations and one more: its last again, if none was recorded. */
  List<Rows> observationsToTheEnd() {
    return episodes.stream()
        .flatMap(
            episode ->
                Stream.of(
                    episode.observations(),
                    Objects.requireNonNullElseGet(
                        episode.last(),
                        () ->
                            new Tail(
                                exactObservations(episode.observations()), episode.length() - 1))))
        .toList();
  }

  ArrayContent observations(Stream<Rows> parts) {
    return ArrayContent.of(
        observationType(), spaces.observationShape(), parts.map(this::exactObservations).toList());
  }

  ArrayContent.Type observationType() {
    return spaces.holdsImages() ? ArrayContent.Type.UINT8 : floatsFor(spaces.observationNames());
  }

  ArrayContent.Type actionType() {
    return spaces.actions() instanceof ActionSpace.Continuous box
            && box.dimensions().contains(ActionSpace.Dimension.AMOUNT)
        ? floatsFor(box.names())
        : ArrayContent.Type.INT64;
  }

  private ArrayContent.Type floatsFor(List<String> names) {
    return names.stream().anyMatch(spaces.source().origins()::containsKey)
        ? ArrayContent.Type.FLOAT64
        : ArrayContent.Type.FLOAT32;
  }

  /** Returns rows whose exact values are the user's own. */
  Rows exactObservations(Rows rows) {
    return restored(rows, spaces.observationNames());
  }

  /** The same, with a choice as the number that the environment takes. */
  Rows exactActions(Rows rows) {
    return spaces.actions() instanceof ActionSpace.Discrete choices
        ? new Shifted(rows, new double[] {choices.start().orElse(0)})
        : restored(rows, spaces.actions().names());
  }

  private Rows restored(Rows rows, List<String> names) {
    return rows instanceof ExactRows || floatsFor(names) == ArrayContent.Type.FLOAT32
        ? rows
        : new Shifted(rows, spaces.source().originsOf(names));
  }

  ArrayContent actions() {
    return ArrayContent.of(
        actionType(),
        spaces.actions() instanceof ActionSpace.Continuous box ? List.of(box.width()) : List.of(),
        episodes.stream().map(episode -> exactActions(episode.actions())).toList());
  }

  ArrayContent rewards(ArrayContent.Type type) {
    return ArrayContent.of(
        type,
        List.of(),
        episodes.stream().map(episode -> Rows.of(1, requireNonNull(episode.rewards()))).toList());
  }

  /** Returns the terminal flags: those of the input, where they came on with no reset. */
  ArrayContent terminals() {
    return flags(
        episode ->
            t ->
                episode.ending().terminals() == null
                    ? t == episode.length() - 1 && episode.ending().terminated()
                    : episode.ending().terminals().get(t));
  }

  /** d3rlpy refuses a timeout on an episode that terminated. */
  ArrayContent timeouts() {
    return lastSteps(ending -> !ending.terminated());
  }

  /** Gymnasium may set both flags. */
  ArrayContent truncations() {
    return lastSteps(ending -> ending.truncated() || !ending.terminated());
  }

  private ArrayContent lastSteps(Predicate<Ending> test) {
    return flags(episode -> t -> t == episode.length() - 1 && test.test(episode.ending()));
  }

  private ArrayContent flags(Function<RawEpisode, IntPredicate> isSet) {
    return ArrayContent.of(
        ArrayContent.Type.BOOLEAN,
        List.of(),
        episodes.stream()
            .<Rows>map(episode -> new Flags(episode.length(), isSet.apply(episode)))
            .toList());
  }

  private record Flags(int count, IntPredicate isSet) implements Rows {
    @Override
    public int width() {
      return 1;
    }

    @Override
    public void copyRow(int row, float[] target, int at) {
      target[at] = isSet.test(row) ? 1 : 0;
    }
  }

  /** The rows from a first on. */
  private record Tail(Rows rows, int first) implements ExactRows {
    @Override
    public int count() {
      return rows.count() - first;
    }

    @Override
    public int width() {
      return rows.width();
    }

    @Override
    public void copyRow(int row, float[] target, int at) {
      rows.copyRow(first + row, target, at);
    }

    @Override
    public double exact(int row, int column) {
      return ExactRows.valueOf(rows, first + row, column);
    }
  }

  /** Rows whose exact values are their floats plus an offset. */
  private record Shifted(Rows rows, double[] offsets) implements ExactRows {
    @Override
    public int count() {
      return rows.count();
    }

    @Override
    public int width() {
      return rows.width();
    }

    @Override
    public void copyRow(int row, float[] target, int at) {
      rows.copyRow(row, target, at);
    }

    @Override
    public double exact(int row, int column) {
      return ExactRows.valueOf(rows, row, column) + offsets[column];
    }
  }
}
