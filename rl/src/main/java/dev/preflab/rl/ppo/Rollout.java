package dev.preflab.rl.ppo;

import dev.preflab.rl.ObservationBuffer;
import dev.preflab.rl.Spaces;

/**
 * One iteration's steps, overwritten by the next. Step {@code t} of copy {@code c} has the index
 * {@code t × copies + c}.
 *
 * @param observations raw, with one more row for each copy: what follows the last step
 * @param finalObservations an episode's last observation, set only at steps that ended one
 * @param actions as the environment received them, within bounds
 */
public record Rollout(
    int copies,
    ObservationBuffer observations,
    ObservationBuffer finalObservations,
    float[] actions,
    float[] trueRewards,
    boolean[] terminated,
    boolean[] truncated) {
  Rollout(Spaces spaces, int copies, int steps) {
    this(
        copies,
        ObservationBuffer.of(spaces, steps + copies),
        ObservationBuffer.of(spaces, steps),
        new float[steps * spaces.actions().width()],
        new float[steps],
        new boolean[steps],
        new boolean[steps]);
  }

  /** Returns the number of steps over all copies. */
  public int steps() {
    return trueRewards.length;
  }

  public boolean ended(int step) {
    return terminated[step] || truncated[step];
  }

  /** Says whether a step's episode was cut off, so that its final observation still has value. */
  boolean cutOff(int step) {
    return truncated[step] && !terminated[step];
  }
}
