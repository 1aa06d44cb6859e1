package dev.preflab.tasks.classic;

import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Simulator;
import dev.preflab.rl.Spaces;
import java.util.List;
import java.util.random.RandomGenerator;

/** CartPole-v1: push a cart left or right to keep its pole upright. Every step pays 1. */
public final class CartPole implements Simulator {
  private static final Spaces SPACES =
      Spaces.of(
          List.of("cart_position", "cart_velocity", "pole_angle", "pole_velocity"),
          new ActionSpace.Discrete(List.of("left", "right")));
  private static final double GRAVITY = 9.8;
  private static final double POLE_MASS = 0.1;
  private static final double TOTAL_MASS = 1.1;
  private static final double HALF_LENGTH = 0.5;
  private static final double FORCE = 10;
  private static final double SECONDS_PER_STEP = 0.02;
  private static final double TRACK_LIMIT = 2.4;
  private static final double ANGLE_LIMIT = Math.toRadians(12);

  /** Position, velocity, angle and angular velocity. */
  final double[] state = new double[4];

  @Override
  public Spaces spaces() {
    return SPACES;
  }

  @Override
  public int timeLimit() {
    return 500;
  }

  @Override
  public void reset(RandomGenerator random) {
    for (int i = 0; i < state.length; i++) {
      state[i] = random.nextDouble(-0.05, 0.05);
    }
  }

  @Override
  public double step(float[] actions, int from, RandomGenerator random) {
    double cos = Math.cos(state[2]);
    double sin = Math.sin(state[2]);
    double push =
        ((actions[from] == 1 ? FORCE : -FORCE)
                + POLE_MASS * HALF_LENGTH * state[3] * state[3] * sin)
            / TOTAL_MASS;
    double angular =
        (GRAVITY * sin - cos * push)
            / (HALF_LENGTH * (4.0 / 3 - POLE_MASS * cos * cos / TOTAL_MASS));
    double linear = push - POLE_MASS * HALF_LENGTH * angular * cos / TOTAL_MASS;
    state[0] += SECONDS_PER_STEP * state[1];
    state[1] += SECONDS_PER_STEP * linear;
    state[2] += SECONDS_PER_STEP * state[3];
    state[3] += SECONDS_PER_STEP * angular;
    return 1;
  }

  @Override
  public boolean terminated() {
    return Math.abs(state[0]) > TRACK_LIMIT || Math.abs(state[2]) > ANGLE_LIMIT;
  }

  @Override
  public void observe(float[] target, int at) {
    for (int i = 0; i < state.length; i++) {
      target[at + i] = (float) state[i];
    }
  }
}
