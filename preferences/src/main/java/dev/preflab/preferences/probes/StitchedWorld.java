package dev.preflab.preferences.probes;

import dev.preflab.core.Sampling;
import dev.preflab.nn.DistinctRows;
import dev.preflab.nn.RunningMoments;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.model.RewardEvaluator;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Episode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntBinaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A world of discrete actions whose states recur, so that logged steps can be joined in new orders.
 * A state is the values of the columns that persist from step to step; the others are placed
 * afresh.
 */
final class StitchedWorld implements World {
  /** The correlation with its previous value above which a column is part of the state. */
  private static final double PERSISTENT = 0.2;

  /**
   * Of hundreds of moves, the best-paid is often a rare one that was lucky, so each loses this many
   * standard errors.
   */
  private static final double CAUTION = 2.5;

  private static final int LEAST_VISITS_PER_STATE = 10;
  private static final int MOST_STARTS = 48;
  private static final int ENDED = -1;

  /** A logged step, with its place among all of them and the state that followed. */
  private record Outcome(Clip step, int index, int next) {}

  private final Logs logs;
  private final int[] persistent;
  private final DistinctRows states;

  /** For each state, what followed each action that was taken in it. */
  private final List<List<List<Outcome>>> moves = new ArrayList<>();

  private final List<Integer> starts;

  private StitchedWorld(Logs logs, int[] persistent, RandomGenerator random) {
    this.logs = logs;
    this.persistent = persistent;
    states = new DistinctRows(persistent.length);
    Map<Integer, Map<Float, List<Outcome>>> byState = new HashMap<>();
    int index = 0;
    for (Clip clip : logs.clips()) {
      for (int t = 0, state = stateAt(clip, 0); t < clip.length(); t++, index++) {
        boolean last = t == clip.length() - 1;
        if (!last || clip.ending() == Episode.End.TERMINATED) {
          var outcome =
              new Outcome(
                  new Clip(clip.episode(), clip.start() + t, 1),
                  index,
                  last ? ENDED : stateAt(clip, t + 1));
          byState
              .computeIfAbsent(state, _ -> new TreeMap<>())
              .computeIfAbsent(Logs.action(clip, t)[0], _ -> new ArrayList<>())
              .add(outcome);
          state = outcome.next;
        }
      }
    }
    IntStream.range(0, states.matrix().rows())
        .forEach(state -> moves.add(List.copyOf(byState.getOrDefault(state, Map.of()).values())));
    starts =
        Sampling.atMost(
            MOST_STARTS,
            logs.clips().stream()
                .map(clip -> stateAt(clip, 0))
                .distinct()
                .filter(byState::containsKey)
                .toList(),
            random);
  }

  static Optional<StitchedWorld> of(Logs logs, RandomGenerator random) {
    int[] persistent =
        logs.spaces().actions() instanceof ActionSpace.Discrete
            ? persistentColumns(logs)
            : new int[0];
    return Optional.of(persistent)
        .filter(columns -> columns.length > 0)
        .map(columns -> new StitchedWorld(logs, columns, random))
        .filter(
            world ->
                (long) LEAST_VISITS_PER_STATE * world.moves.size()
                    <= logs.clips().stream().mapToLong(clip -> clip.length() - 1).sum());
  }

  private static int[] persistentColumns(Logs logs) {
    int size = logs.spaces().observationSize();
    var values = new RunningMoments(size);
    var changes = new RunningMoments(size);
    for (Clip clip : logs.clips()) {
      for (int t = 1; t < clip.length(); t++) {
        float[] now = Logs.observation(clip, t);
        float[] before = Logs.observation(clip, t - 1);
        values.add(now, 0);
        IntStream.range(0, size).forEach(column -> now[column] -= before[column]);
        changes.add(now, 0);
      }
    }
    // A change has the variance 2 σ² (1 − correlation).
    return IntStream.range(0, size)
        .filter(
            column ->
                changes.deviation(column)
                    < values.deviation(column) * Math.sqrt(2 * (1 - PERSISTENT)))
        .toArray();
  }

  private int stateAt(Clip clip, int step) {
    float[] observation = Logs.observation(clip, step);
    IntStream.range(0, persistent.length).forEach(i -> observation[i] = observation[persistent[i]]);
    return states.add(observation, 0);
  }

  /** Plans by backward induction, paying each move what its logged steps were paid. */
  @Override
  public List<List<Clip>> explore(RewardEvaluator reward, RandomGenerator random) {
    float[] paid = reward.rewards(logs.clips());
    List<double[]> payments =
        moves.stream()
            .flatMap(List::stream)
            .map(move -> move.stream().mapToDouble(outcome -> paid[outcome.index]).toArray())
            .filter(own -> own.length > 1)
            .toList();
    double luck =
        Math.sqrt(payments.stream().mapToDouble(StitchedWorld::variance).average().orElse(0));
    List<double[]> means =
        moves.stream()
            .map(
                own ->
                    own.stream()
                        .mapToDouble(
                            move ->
                                move.stream()
                                        .mapToDouble(outcome -> paid[outcome.index])
                                        .average()
                                        .orElseThrow()
                                    - CAUTION * luck / Math.sqrt(move.size()))
                        .toArray())
            .toList();
    List<List<Map<Integer, Long>>> followers =
        moves.stream()
            .map(
                own ->
                    own.stream()
                        .map(
                            move ->
                                move.stream()
                                    .collect(
                                        Collectors.groupingBy(
                                            Outcome::next, Collectors.counting())))
                        .toList())
            .toList();
    double worst = means.stream().flatMapToDouble(DoubleStream::of).min().orElseThrow();
    int[][] best = new int[logs.length()][moves.size()];
    double[] value = new double[moves.size()];
    for (int left = 1; left <= logs.length(); left++) {
      double[] later = value.clone();
      // A state that no episode left is a dead end, which a plan avoids.
      Arrays.fill(value, left * (worst - Math.abs(worst)) - 1);
      for (int state = 0; state < value.length; state++) {
        for (int move = 0; move < moves.get(state).size(); move++) {
          double total = means.get(state)[move];
          for (Map.Entry<Integer, Long> follower : followers.get(state).get(move).entrySet()) {
            total +=
                follower.getKey() == ENDED
                    ? 0
                    : later[follower.getKey()]
                        * follower.getValue()
                        / moves.get(state).get(move).size();
          }
          if (move == 0 || total > value[state]) {
            value[state] = total;
            best[logs.length() - left][state] = move;
          }
        }
      }
    }
    return starts.stream()
        .map(start -> play(start, (step, state) -> best[step][state], random).stream().toList())
        .toList();
  }

  private static double variance(double[] values) {
    double mean = DoubleStream.of(values).average().orElseThrow();
    return DoubleStream.of(values).map(value -> (value - mean) * (value - mean)).sum()
        / (values.length - 1);
  }

  @Override
  public List<Clip> wander(RandomGenerator random) {
    List<Clip> clips =
        Collections.nCopies(2, starts).stream()
            .flatMap(List::stream)
            .flatMap(
                start ->
                    play(start, (_, state) -> random.nextInt(moves.get(state).size()), random)
                        .stream())
            .toList();
    return clips.isEmpty() ? logs.clips() : clips;
  }

  /** Returns nothing if it meets a dead end. */
  private Optional<Clip> play(int start, IntBinaryOperator policy, RandomGenerator random) {
    var draft = new Draft(logs.spaces(), logs.length());
    int state = start;
    for (int step = 0; step < logs.length() && state != ENDED; step++) {
      if (moves.get(state).isEmpty()) {
        return Optional.empty();
      }
      List<Outcome> move = moves.get(state).get(policy.applyAsInt(step, state));
      Outcome outcome = move.get(random.nextInt(move.size()));
      draft.add(outcome.step.episode(), outcome.step.start());
      state = outcome.next;
    }
    return Optional.of(
        draft.finish(
            state == ENDED ? Episode.End.TERMINATED : logs.end(), "logged steps in a new order"));
  }

  @Override
  public boolean isFaithful() {
    return true;
  }
}
