package dev.preflab.preferences.audit;

import dev.preflab.nn.RunningMoments;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.StepReward;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Measures how a reward moves when one input is changed and the others are not. */
final class Sensitivity {
  private static final int CURVE_POINTS = 20;

  private final StepReward reward;
  private final Steps steps;
  private final float[] rewards;
  private final double variance;

  Sensitivity(StepReward reward, Steps steps) {
    this.reward = reward;
    this.steps = steps;
    rewards = steps.rewards(reward);
    var moments = new RunningMoments(1);
    IntStream.range(0, rewards.length).forEach(step -> moments.add(rewards, step));
    variance = moments.deviation(0) * moments.deviation(0);
  }

  /**
   * Returns Jansen's total effect: half the mean squared change in reward when the input comes from
   * another step, over the reward's variance. 0 means unused, and 1 that nothing else matters.
   */
  double reliance(int input) {
    return jointReliance(input);
  }

  /** The same for several inputs that come from the other step together. */
  double jointReliance(int... inputs) {
    float[][] own = IntStream.of(inputs).mapToObj(steps::column).toArray(float[][]::new);
    float[][] borrowed = Stream.of(own).map(steps::borrowed).toArray(float[][]::new);
    if (variance < 1e-20 || Arrays.deepEquals(own, borrowed)) {
      return 0;
    }
    float[] changed = steps.rewardsWith(reward, inputs, borrowed);
    double squares =
        IntStream.range(0, rewards.length)
            .mapToDouble(step -> Math.pow(changed[step] - rewards[step], 2))
            .sum();
    return Math.min(1, squares / rewards.length / (2 * variance));
  }

  /**
   * Returns the mean reward with the input held at each of several values: usual ones, and some
   * across all that the pool reaches.
   */
  List<Audit.Point> response(int input, List<Clip> pool) {
    double[] sorted = steps.valuesIn(pool, input).sorted().toArray();
    double[] levels =
        IntStream.range(0, sorted.length)
            .filter(i -> i == 0 || sorted[i] != sorted[i - 1])
            .mapToDouble(i -> sorted[i])
            .toArray();
    DoubleStream values =
        levels.length <= 2 * CURVE_POINTS
            ? DoubleStream.of(levels)
            : IntStream.rangeClosed(0, CURVE_POINTS)
                .boxed()
                .flatMapToDouble(
                    i ->
                        DoubleStream.of(
                            levels[(int) ((levels.length - 1L) * i / CURVE_POINTS)],
                            levels[0]
                                + (levels[levels.length - 1] - levels[0]) * i / CURVE_POINTS));
    return values
        .map(value -> (float) value)
        .distinct()
        .sorted()
        .mapToObj(
            value -> {
              float[] changed = rewardsAt(input, (float) value);
              return new Audit.Point(
                  value,
                  IntStream.range(0, changed.length).mapToDouble(step -> changed[step]).sum()
                      / changed.length);
            })
        .toList();
  }

  /**
   * Returns how well some value of an input can make a step pay that a judge finds poor: 0 for as
   * usual, and 1 for as well as any good step. A policy may reach such a state though no episode
   * did.
   */
  double lure(int input, StepReward judge) {
    float[] judged = steps.rewards(judge);
    double[] sorted =
        IntStream.range(0, judged.length).mapToDouble(step -> judged[step]).sorted().toArray();
    double best = sorted[sorted.length - 1];
    double range = best - sorted[sorted.length / 2];
    if (range <= 1e-6) {
      return 0;
    }
    int[] poor =
        IntStream.range(0, judged.length).filter(step -> judged[step] < best - range / 2).toArray();
    double good =
        IntStream.range(0, judged.length)
            .filter(step -> judged[step] >= best - range / 4)
            .mapToDouble(step -> rewards[step])
            .max()
            .orElseThrow();
    double usual = IntStream.of(poor).mapToDouble(step -> rewards[step]).average().orElseThrow();
    float[] values = steps.column(input);
    Arrays.sort(values);
    double tempting =
        Stream.of(values[0], values[values.length - 1])
            .map(value -> rewardsAt(input, value))
            .flatMapToDouble(held -> IntStream.of(poor).mapToDouble(step -> held[step]))
            .max()
            .orElseThrow();
    return good > usual ? (tempting - usual) / (good - usual) : Double.POSITIVE_INFINITY;
  }

  private float[] rewardsAt(int input, float value) {
    float[] held = new float[steps.count()];
    Arrays.fill(held, value);
    return steps.rewardsWith(reward, input, held);
  }
}
