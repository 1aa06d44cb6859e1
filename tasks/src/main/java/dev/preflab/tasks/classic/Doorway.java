package dev.preflab.tasks.classic;

import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Simulator;
import dev.preflab.rl.Spaces;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * Leave a corridor by its door, which is five steps away. Every step costs 1, so the goal is to
 * end.
 */
public final class Doorway implements Simulator {
  private static final Spaces SPACES =
      Spaces.of(List.of("steps_to_door"), new ActionSpace.Discrete(List.of("away", "towards")));
  private static final int LENGTH = 20;

  private int distance;

  @Override
  public Spaces spaces() {
    return SPACES;
  }

  @Override
  public int timeLimit() {
    return 100;
  }

  @Override
  public void reset(RandomGenerator random) {
    distance = 5;
  }

  @Override
  public double step(float[] actions, int from, RandomGenerator random) {
    distance = Math.min(LENGTH, distance + (actions[from] == 1 ? -1 : 1));
    return -1;
  }

  @Override
  public boolean terminated() {
    return distance == 0;
  }

  @Override
  public void observe(float[] target, int at) {
    target[at] = distance;
  }
}
