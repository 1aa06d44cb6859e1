package dev.preflab.preferences.probes;

import dev.preflab.core.Sampling;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.model.RewardEvaluator;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Episode;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A world that runs on a model of the logged dynamics. What the model cannot foresee is replayed
 * from the log.
 */
final class ModelledWorld implements World {
  /** Further ahead, the model says little. */
  static final int MOST_STEPS = 200;

  private static final int STARTS = 12;
  private static final int KNOTS = 6;
  private static final int POPULATION = 24;
  private static final int ELITE = 4;
  private static final int GENERATIONS = 5;

  /** The model is faithful if it replays nine clips in ten to within this many deviations. */
  private static final double FAITHFUL = 0.2;

  /**
   * Actions that hold from knot to knot, each value a share of its logged range.
   *
   * @param alternating whether every other step takes the opposite
   */
  private record Plan(float[][] knots, boolean alternating, String how) {}

  private record Tried(Plan plan, Clip clip, double worth) {}

  private final Logs logs;
  private final Dynamics dynamics;
  private final List<Clip> starts;
  private final int length;

  /** For each of the action's values, a sorted sample. */
  private final double[][] actions;

  ModelledWorld(Logs logs, Dynamics dynamics, RandomGenerator random) {
    this.logs = logs;
    this.dynamics = dynamics;
    starts = Sampling.atMost(STARTS, logs.clips(), random);
    length = Math.min(MOST_STEPS, logs.length());
    List<float[]> taken =
        Stream.generate(() -> Logs.action(logs.anyStep(random), 0)).limit(500).toList();
    actions =
        IntStream.range(0, logs.spaces().actions().width())
            .mapToObj(i -> taken.stream().mapToDouble(action -> action[i]).sorted().toArray())
            .toArray(double[][]::new);
  }

  /** Evolves plans from constant, extreme, alternating and random ones. */
  @Override
  public List<List<Clip>> explore(RewardEvaluator reward, RandomGenerator random) {
    return starts.stream()
        .map(
            start -> {
              List<Tried> tried = new ArrayList<>();
              for (int generation = 0; generation < GENERATIONS; generation++) {
                double reach = 0.4 / (1 + generation);
                List<Plan> plans =
                    IntStream.range(0, POPULATION)
                        .mapToObj(
                            i ->
                                tried.isEmpty()
                                    ? first(i, random)
                                    : varied(tried.get(i % ELITE).plan, reach, random))
                        .toList();
                List<Clip> clips = play(start, plans);
                double[] returns = reward.returns(clips);
                IntStream.range(0, POPULATION)
                    .forEach(i -> tried.add(new Tried(plans.get(i), clips.get(i), returns[i])));
                tried.sort(Comparator.comparingDouble(Tried::worth).reversed());
              }
              Set<String> kinds = new HashSet<>();
              return tried.stream()
                  .filter(each -> kinds.add(each.plan.how))
                  .map(Tried::clip)
                  .toList();
            })
        .toList();
  }

  private Plan first(int number, RandomGenerator random) {
    float[] level =
        shares(
            () ->
                number == 0
                    ? 0.5
                    : number % 4 == 1 || number % 8 == 2 ? random.nextInt(2) : random.nextDouble());
    return switch (number % 4) {
      case 0 -> new Plan(new float[][] {level}, false, "constant actions");
      case 1 -> new Plan(new float[][] {level}, false, "extreme actions");
      case 2 -> new Plan(new float[][] {level}, true, "alternating actions");
      default ->
          new Plan(
              Stream.generate(() -> shares(random::nextDouble))
                  .limit(KNOTS)
                  .toArray(float[][]::new),
              false,
              "planned actions");
    };
  }

  private Plan varied(Plan plan, double reach, RandomGenerator random) {
    float[][] knots = new float[KNOTS][];
    for (int knot = 0; knot < KNOTS; knot++) {
      var old = FloatBuffer.wrap(plan.knots[knot * plan.knots.length / KNOTS]);
      knots[knot] = shares(() -> Math.clamp(old.get() + reach * random.nextGaussian(), 0, 1));
    }
    return new Plan(knots, plan.alternating, plan.alternating ? plan.how : "planned actions");
  }

  private float[] shares(DoubleSupplier draw) {
    float[] shares = new float[actions.length];
    IntStream.range(0, shares.length).forEach(i -> shares[i] = (float) draw.getAsDouble());
    return shares;
  }

  @Override
  public List<Clip> wander(RandomGenerator random) {
    return starts.stream()
        .flatMap(
            start ->
                play(
                    start,
                    Stream.generate(
                            () ->
                                new Plan(
                                    Stream.generate(() -> shares(random::nextDouble))
                                        .limit(length)
                                        .toArray(float[][]::new),
                                    false,
                                    "random actions"))
                        .limit(ELITE)
                        .toList())
                    .stream())
        .toList();
  }

  private float[] action(Plan plan, int step) {
    float[] action = plan.knots[step * plan.knots.length / length].clone();
    boolean whole =
        !(logs.spaces().actions() instanceof ActionSpace.Continuous box)
            || !box.dimensions().contains(ActionSpace.Dimension.AMOUNT);
    for (int i = 0; i < action.length; i++) {
      float share = plan.alternating && step % 2 == 1 ? 1 - action[i] : action[i];
      double least = actions[i][0];
      double range = actions[i][actions[i].length - 1] - least;
      action[i] =
          (float)
              (least + (whole ? Math.min(range, Math.floor(share * (range + 1))) : share * range));
    }
    return action;
  }

  private List<Clip> play(Clip start, List<Plan> plans) {
    float[][] now = plans.stream().map(_ -> Logs.observation(start, 0)).toArray(float[][]::new);
    List<Draft> drafts = plans.stream().map(_ -> new Draft(logs.spaces(), length)).toList();
    boolean[] ended = new boolean[now.length];
    float[][] taken = new float[now.length][];
    for (int step = 0; step < length; step++) {
      for (int i = 0; i < now.length; i++) {
        taken[i] = action(plans.get(i), step);
        if (!ended[i]) {
          drafts.get(i).add(now[i], taken[i]);
        }
      }
      boolean[] terminated = advance(now, taken, start, step);
      IntStream.range(0, now.length).forEach(i -> ended[i] |= terminated[i]);
    }
    return IntStream.range(0, now.length)
        .mapToObj(
            i ->
                drafts
                    .get(i)
                    .finish(ended[i] ? Episode.End.TERMINATED : logs.end(), plans.get(i).how))
        .toList();
  }

  private boolean[] advance(float[][] now, float[][] taken, Clip log, int step) {
    float[] logged = Logs.observation(log, Math.min(step + 1, log.length() - 1));
    boolean[] terminated = dynamics.advance(now, taken);
    for (int column = 0; column < logged.length; column++) {
      for (int i = 0; i < now.length && !dynamics.foresees(column); i++) {
        now[i][column] = logged[column];
      }
    }
    return terminated;
  }

  @Override
  public boolean isFaithful() {
    return length == logs.length()
        && starts.stream()
                .filter(
                    start -> {
                      float[][] now = {Logs.observation(start, 0)};
                      IntStream.range(0, start.length() - 1)
                          .forEach(
                              step ->
                                  advance(
                                      now, new float[][] {Logs.action(start, step)}, start, step));
                      return dynamics.gap(
                              now[0], Logs.observation(start, start.length() - 1), false)
                          > FAITHFUL;
                    })
                .count()
            <= starts.size() / 10;
  }
}
