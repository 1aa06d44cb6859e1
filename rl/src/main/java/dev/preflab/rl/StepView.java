package dev.preflab.rl;

import java.util.Arrays;

/**
 * What a reward sees of one step of each of several episodes. Rows are unpadded, and hold raw
 * values.
 *
 * @param memory a row for each episode, which the reward overwrites; it is not read at a first step
 * @param ends what follows each step
 */
public record StepView(
    float[] observations, float[] actions, float[] memory, boolean[] first, Episode.End[] ends) {
  /** Returns steps that each begin an episode, which goes on. */
  public static StepView atStart(float[] observations, float[] actions, int count, int memory) {
    var steps =
        new StepView(
            observations,
            actions,
            new float[count * memory],
            new boolean[count],
            new Episode.End[count]);
    Arrays.fill(steps.first, true);
    Arrays.fill(steps.ends, Episode.End.GOES_ON);
    return steps;
  }

  public int count() {
    return first.length;
  }

  /** Returns the same moments of the same episodes, with other values. */
  public StepView showing(float[] otherObservations, float[] otherActions) {
    return new StepView(otherObservations, otherActions, memory, first, ends);
  }
}
