package dev.preflab.benchmarks;

import dev.preflab.core.Seeds;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Simulator;
import dev.preflab.rl.Spaces;
import java.util.random.RandomGenerator;

/** A simulator that costs next to nothing, and whose observations never repeat. */
final class Noise implements Simulator {
  private final Spaces spaces;
  private RandomGenerator random = new Seeds(100).random();

  Noise(int observationSize, ActionSpace actions) {
    spaces = Spaces.of(Spaces.numbered("x", observationSize), actions);
  }

  @Override
  public Spaces spaces() {
    return spaces;
  }

  @Override
  public int timeLimit() {
    return 1000;
  }

  @Override
  public void reset(RandomGenerator own) {
    random = own;
  }

  @Override
  public double step(float[] actions, int from, RandomGenerator own) {
    return own.nextGaussian();
  }

  @Override
  public void observe(float[] target, int at) {
    for (int i = 0; i < spaces.observationSize(); i++) {
      target[at + i] = random.nextFloat();
    }
  }
}
