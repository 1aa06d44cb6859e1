package dev.preflab.rl;

/** Chooses an action for each copy of an environment. */
@FunctionalInterface
public interface Agent {
  void act(float[] observations, float[] actions);
}
