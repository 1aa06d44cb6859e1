package dev.preflab.tasks.classic;

import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Simulator;
import dev.preflab.rl.Spaces;
import java.util.List;
import java.util.random.RandomGenerator;

/** Pendulum-v1: swing a pendulum up with a weak motor, and hold it there. */
public final class Pendulum implements Simulator {
  private static final float MAX_TORQUE = 2;
  private static final double MAX_SPEED = 8;
  private static final double GRAVITY = 10;
  private static final double SECONDS_PER_STEP = 0.05;
  private static final Spaces SPACES =
      Spaces.of(
          List.of("cos_angle", "sin_angle", "angular_velocity"),
          new ActionSpace.Continuous(
              List.of("action_torque"), List.of(-MAX_TORQUE), List.of(MAX_TORQUE)));

  /** Zero is upright. It is not wrapped. */
  double angle;

  double speed;

  @Override
  public Spaces spaces() {
    return SPACES;
  }

  @Override
  public int timeLimit() {
    return 200;
  }

  @Override
  public void reset(RandomGenerator random) {
    angle = random.nextDouble(-Math.PI, Math.PI);
    speed = random.nextDouble(-1, 1);
  }

  @Override
  public double step(float[] actions, int from, RandomGenerator random) {
    return apply(actions[from]);
  }

  double apply(double action) {
    double torque = Math.clamp(action, -MAX_TORQUE, MAX_TORQUE);
    double fromUpright = angle - 2 * Math.PI * Math.rint(angle / (2 * Math.PI));
    double cost = fromUpright * fromUpright + 0.1 * speed * speed + 0.001 * torque * torque;
    // A rod of unit mass and length, turning about its end.
    speed =
        Math.clamp(
            speed + (1.5 * GRAVITY * Math.sin(angle) + 3 * torque) * SECONDS_PER_STEP,
            -MAX_SPEED,
            MAX_SPEED);
    angle += speed * SECONDS_PER_STEP;
    return -cost;
  }

  @Override
  public void observe(float[] target, int at) {
    target[at] = (float) Math.cos(angle);
    target[at + 1] = (float) Math.sin(angle);
    target[at + 2] = (float) speed;
  }
}
