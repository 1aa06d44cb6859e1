package dev.preflab.rl;

/** A reward r(observation, action), evaluated in batches. One thread uses it at a time. */
@FunctionalInterface
public interface StepReward {
  /** Writes the rewards of {@code count} steps, given as unpadded rows of raw values. */
  void evaluate(float[] observations, float[] actions, int count, float[] rewards);
}
