package example;

import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Simulator;
import dev.preflab.rl.Spaces;
import java.util.List;
import java.util.random.RandomGenerator;

/** A room that warms while its heater is on, and cools while it is off. */
final class Heater implements Simulator {
  private double degrees;

  @Override
  public Spaces spaces() {
    return Spaces.of(List.of("degrees"), new ActionSpace.Discrete(List.of("off", "on")));
  }

  @Override
  public int timeLimit() {
    return 25;
  }

  @Override
  public void reset(RandomGenerator random) {
    degrees = random.nextDouble(12, 28);
  }

  @Override
  public double step(float[] actions, int from, RandomGenerator random) {
    degrees += actions[from] == 1 ? 0.5 : -0.5;
    return 0; // It has no reward of its own.
  }

  @Override
  public void observe(float[] target, int at) {
    target[at] = (float) degrees;
  }
}
