package dev.preflab.rl;

import java.util.random.RandomGenerator;

/** One environment written in Java. {@link SimulatorBatch} steps several together. */
public interface Simulator {
  Spaces spaces();

  /** Returns the number of steps after which an episode is truncated. */
  int timeLimit();

  /** Starts an episode. */
  void reset(RandomGenerator random);

  /** Takes the action that starts at {@code actions[from]}, and returns its reward. */
  double step(float[] actions, int from, RandomGenerator random);

  /** Says whether the last step reached a terminal state. */
  default boolean terminated() {
    return false;
  }

  /** Writes the current observation, from {@code target[at]} on. */
  void observe(float[] target, int at);
}
