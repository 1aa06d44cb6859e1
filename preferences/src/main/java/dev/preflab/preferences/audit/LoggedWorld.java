package dev.preflab.preferences.audit;

import dev.preflab.nn.DistinctRows;
import dev.preflab.nn.RunningMoments;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.StepReward;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The world as the logged steps show it, where states recur often enough to be stitched together.
 * It says where a policy that chased a reward would go, with no simulator and no true reward.
 *
 * <p>A state is the values of the columns that persist from step to step. The others, such as
 * things that are placed afresh, are averaged over.
 */
final class LoggedWorld {
  /** The correlation with its previous value above which a column is part of the state. */
  private static final double PERSISTENT = 0.2;

  private static final int LEAST_VISITS_PER_STATE = 10;
  private static final int BACKGROUNDS = 16;

  /** An action that was taken in a state, and the states that followed. */
  private record Move(int state, int action, List<Integer> outcomes) {}

  private final Steps backgrounds;
  private final int[] persistent;
  private final DistinctRows states;
  private final Map<List<Integer>, Move> moves = new LinkedHashMap<>();
  private final List<Integer> starts = new ArrayList<>();
  private final int horizon;

  private LoggedWorld(Spaces spaces, List<Clip> clips, int[] persistent, RandomGenerator random) {
    this.persistent = persistent;
    backgrounds = Steps.sample(spaces, clips, BACKGROUNDS, random);
    states = new DistinctRows(persistent.length);
    horizon = Math.min(100, clips.getFirst().length());
    for (Clip clip : clips) {
      int state = stateAt(clip, clip.start());
      starts.add(state);
      for (int t = clip.start(); t + 1 < clip.end(); t++) {
        int action = (int) clip.episode().actions().row(t)[0];
        int from = state;
        state = stateAt(clip, t + 1);
        moves
            .computeIfAbsent(List.of(from, action), _ -> new Move(from, action, new ArrayList<>()))
            .outcomes()
            .add(state);
      }
    }
  }

  /** Returns the world of these clips, if actions are discrete and states recur. */
  static Optional<LoggedWorld> of(Spaces spaces, List<Clip> clips, RandomGenerator random) {
    if (!(spaces.actions() instanceof ActionSpace.Discrete)) {
      return Optional.empty();
    }
    int[] persistent = persistentColumns(spaces, clips);
    if (persistent.length == 0) {
      return Optional.empty();
    }
    var world = new LoggedWorld(spaces, clips, persistent, random);
    return Optional.of(world)
        .filter(
            _ ->
                (long) LEAST_VISITS_PER_STATE * world.states.matrix().rows()
                    <= clips.stream().mapToLong(clip -> clip.length() - 1).sum());
  }

  private static int[] persistentColumns(Spaces spaces, List<Clip> clips) {
    var values = new RunningMoments(spaces.observationSize());
    var changes = new RunningMoments(spaces.observationSize());
    for (Clip clip : clips) {
      for (int t = clip.start() + 1; t < clip.end(); t++) {
        float[] now = clip.episode().observations().row(t);
        float[] before = clip.episode().observations().row(t - 1);
        values.add(now, 0);
        for (int column = 0; column < now.length; column++) {
          now[column] -= before[column];
        }
        changes.add(now, 0);
      }
    }
    // A change has the variance 2 σ² (1 − correlation).
    return IntStream.range(0, spaces.observationSize())
        .filter(
            column ->
                changes.deviation(column)
                    < values.deviation(column) * Math.sqrt(2 * (1 - PERSISTENT)))
        .toArray();
  }

  private int stateAt(Clip clip, int step) {
    float[] observation = clip.episode().observations().row(step);
    for (int i = 0; i < persistent.length; i++) {
      observation[i] = observation[persistent[i]];
    }
    return states.add(observation, 0);
  }

  /** Returns each logged move's reward. */
  double[] rewards(StepReward reward) {
    return rewards(reward, -1, 0);
  }

  /** Returns each logged move's reward, were this observation column held at a value. */
  private double[] rewards(StepReward reward, int heldColumn, float value) {
    int size = backgrounds.spaces().observationSize();
    float[] observations = new float[moves.size() * BACKGROUNDS * size];
    float[] actions = new float[moves.size() * BACKGROUNDS];
    int row = 0;
    for (Move move : moves.values()) {
      System.arraycopy(backgrounds.observations(), 0, observations, row * size, BACKGROUNDS * size);
      for (int end = row + BACKGROUNDS; row < end; row++) {
        actions[row] = move.action();
        for (int i = 0; i < persistent.length; i++) {
          observations[row * size + persistent[i]] =
              persistent[i] == heldColumn ? value : states.matrix().get(move.state(), i);
        }
      }
    }
    float[] rewards = new float[actions.length];
    reward.evaluate(observations, actions, actions.length, rewards);
    double[] means = new double[moves.size()];
    for (int i = 0; i < rewards.length; i++) {
      means[i / BACKGROUNDS] += rewards[i] / BACKGROUNDS;
    }
    return means;
  }

  /**
   * Returns the share of the judge's best return that a plan for the reward earns, above a poor
   * step's.
   */
  double shareEarned(double[] reward, double[] judge) {
    double floor = horizon * poor(judge);
    double best = plan(judge, judge) - floor;
    return best <= 1e-6 ? 1 : (plan(reward, judge) - floor) / best;
  }

  /**
   * Returns how well some value of a column can make a move pay that the judge finds poor: 0 for as
   * usual, and 1 for as well as any good move. A policy may reach such a state though no episode
   * did.
   */
  double lure(StepReward reward, int column, double[] judge) {
    int place = Arrays.binarySearch(persistent, column);
    double best = DoubleStream.of(judge).max().orElseThrow();
    double range = best - poor(judge);
    if (place < 0 || range <= 1e-6) {
      return 0;
    }
    double[] own = rewards(reward);
    int[] bad =
        IntStream.range(0, judge.length).filter(move -> judge[move] < best - range / 2).toArray();
    double good =
        IntStream.range(0, judge.length)
            .filter(move -> judge[move] >= best - range / 4)
            .mapToDouble(move -> own[move])
            .max()
            .orElseThrow();
    double usual = IntStream.of(bad).mapToDouble(move -> own[move]).average().orElseThrow();
    DoubleSummaryStatistics values =
        IntStream.range(0, states.matrix().rows())
            .mapToDouble(state -> states.matrix().get(state, place))
            .summaryStatistics();
    double tempting =
        DoubleStream.of(values.getMin(), values.getMax())
            .mapToObj(value -> rewards(reward, column, (float) value))
            .flatMapToDouble(held -> IntStream.of(bad).mapToDouble(move -> held[move]))
            .max()
            .orElseThrow();
    return good > usual ? (tempting - usual) / (good - usual) : Double.POSITIVE_INFINITY;
  }

  /** Returns the median move's reward, which on most tasks is that of going nowhere. */
  private static double poor(double[] rewards) {
    return DoubleStream.of(rewards).sorted().toArray()[rewards.length / 2];
  }

  /** Plans for one reward by backward induction, and returns the plan's return under the judge. */
  private double plan(double[] reward, double[] judge) {
    int count = states.matrix().rows();
    double worst = DoubleStream.of(reward).min().orElseThrow();
    double poorStep = poor(judge);
    double[] value = new double[count];
    double[] judged = new double[count];
    for (int left = 1; left <= horizon; left++) {
      double[] laterValue = value.clone();
      double[] laterJudged = judged.clone();
      // A state that no episode left is a dead end, which a plan avoids.
      Arrays.fill(value, left * worst - 1e-9);
      Arrays.fill(judged, left * poorStep);
      int index = 0;
      for (Move move : moves.values()) {
        double total = reward[index] + mean(move.outcomes(), laterValue);
        if (total > value[move.state()]) {
          value[move.state()] = total;
          judged[move.state()] = judge[index] + mean(move.outcomes(), laterJudged);
        }
        index++;
      }
    }
    return mean(starts, judged);
  }

  private static double mean(List<Integer> indices, double[] values) {
    double sum = 0;
    for (int index : indices) {
      sum += values[index];
    }
    return sum / indices.size();
  }
}
