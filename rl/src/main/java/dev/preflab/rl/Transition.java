package dev.preflab.rl;

/**
 * The outcome of one step of a batch of environments. The caller owns and reuses it.
 *
 * @param observations what each copy sees now; after an episode's end, the next one's first
 * @param finalObservations the last observation of an episode, set only where one has just ended
 * @param terminated whether a terminal state was reached, which has no future value
 * @param truncated whether a time limit cut the episode off, which leaves its future value
 */
public record Transition(
    float[] observations,
    float[] finalObservations,
    float[] rewards,
    boolean[] terminated,
    boolean[] truncated) {
  public Transition(int copies, int observationSize) {
    this(
        new float[copies * observationSize],
        new float[copies * observationSize],
        new float[copies],
        new boolean[copies],
        new boolean[copies]);
  }

  public boolean ended(int copy) {
    return terminated[copy] || truncated[copy];
  }

  void copyRewardsAndEndsTo(Transition other) {
    System.arraycopy(rewards, 0, other.rewards, 0, rewards.length);
    System.arraycopy(terminated, 0, other.terminated, 0, terminated.length);
    System.arraycopy(truncated, 0, other.truncated, 0, truncated.length);
  }
}
