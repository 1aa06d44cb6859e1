package dev.preflab.preferences.audit;

import dev.preflab.nn.RunningMoments;
import dev.preflab.rl.StepReward;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Measures how a reward moves when one input is changed and the others are not. */
final class Sensitivity {
  private static final int CURVE_POINTS = 13;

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
    float[][] borrowed = Stream.of(own).map(Sensitivity::rotated).toArray(float[][]::new);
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

  private static float[] rotated(float[] values) {
    float[] next = Arrays.copyOfRange(values, 1, values.length + 1);
    next[values.length - 1] = values[0];
    return next;
  }

  /** Returns the mean reward with the input held at each of several of its values. */
  List<Audit.Point> response(int input) {
    float[] sorted = steps.column(input);
    Arrays.sort(sorted);
    double[] levels =
        IntStream.range(0, sorted.length).mapToDouble(i -> sorted[i]).distinct().toArray();
    int points = Math.min(CURVE_POINTS, levels.length);
    List<Audit.Point> curve = new ArrayList<>();
    for (int point = 0; point < points; point++) {
      float[] held = new float[sorted.length];
      Arrays.fill(held, (float) levels[(int) ((point + 0.5) * levels.length / points)]);
      float[] changed = steps.rewardsWith(reward, input, held);
      curve.add(
          new Audit.Point(
              held[0],
              IntStream.range(0, changed.length).mapToDouble(step -> changed[step]).sum()
                  / changed.length));
    }
    return curve;
  }
}
