package dev.preflab.rl;

import dev.preflab.core.Seeds;
import java.util.Optional;

/** Copies of one environment that step together. Each starts anew when its episode ends. */
public interface Environment extends AutoCloseable {
  /** Opens environments, so that a job can choose how many copies it needs. */
  @FunctionalInterface
  interface Factory {
    Environment open(int copies);

    default Description describe() {
      try (Environment environment = open(1)) {
        return new Description(environment.spaces(), environment.timeLimit(), 0);
      }
    }

    /** Starts a camera, unless the steps need none or there is none to be had. */
    default Optional<Camera> camera() {
      return Optional.empty();
    }
  }

  Spaces spaces();

  int copies();

  /** Returns the number of steps after which an episode is truncated, or 0 if none is known. */
  default int timeLimit() {
    return 0;
  }

  /** Starts an episode in every copy. What follows depends only on the seeds and the actions. */
  void reset(Seeds seeds, float[] observations);

  /** Takes one action in each copy. */
  void step(float[] actions, Transition outcome);

  @Override
  default void close() {}
}
