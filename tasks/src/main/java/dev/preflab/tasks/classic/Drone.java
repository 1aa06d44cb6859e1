package dev.preflab.tasks.classic;

import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Simulator;
import dev.preflab.rl.Spaces;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * A drone with two rotors in a vertical plane, which should fly to a pad in the air. It crashes if
 * it leaves the room or tips over.
 */
public final class Drone implements Simulator {
  private static final double SECONDS_PER_STEP = 0.1;
  private static final double GRAVITY = 4;
  private static final double ROOM = 4;

  private static final Spaces SPACES =
      Spaces.of(
          List.of(
              "x_m",
              "height_m",
              "tilt_rad",
              "vx_mps",
              "vz_mps",
              "tilt_rate_radps",
              "pad_x_m",
              "pad_height_m",
              "voltage_v"),
          new ActionSpace.Continuous(
              List.of("action_left", "action_right"), List.of(-1f, -1f), List.of(1f, 1f)));

  private double x;
  private double height;
  private double tilt;
  private double vx;
  private double vz;
  private double tiltRate;
  private double padX;
  private double padHeight;
  private double voltage;

  @Override
  public Spaces spaces() {
    return SPACES;
  }

  @Override
  public int timeLimit() {
    return 60;
  }

  @Override
  public void reset(RandomGenerator random) {
    x = random.nextDouble(-2, 2);
    height = random.nextDouble(1, 3);
    padX = random.nextDouble(-2, 2);
    padHeight = random.nextDouble(1, 3);
    tilt = vx = vz = tiltRate = 0;
    voltage = random.nextDouble(11, 12.6);
  }

  @Override
  public double step(float[] actions, int from, RandomGenerator random) {
    double lift = GRAVITY * (1 + (actions[from] + actions[from + 1]) / 3);
    tiltRate +=
        SECONDS_PER_STEP * (4 * (actions[from] - actions[from + 1]) - 3 * tiltRate - 2 * tilt);
    tilt += SECONDS_PER_STEP * tiltRate;
    vx += SECONDS_PER_STEP * (lift * Math.sin(tilt) - 0.5 * vx);
    vz += SECONDS_PER_STEP * (lift * Math.cos(tilt) - GRAVITY - 0.5 * vz);
    x += SECONDS_PER_STEP * vx;
    height += SECONDS_PER_STEP * vz;
    voltage -= 0.001 * lift;
    return Math.exp(-Math.hypot(x - padX, height - padHeight));
  }

  @Override
  public boolean terminated() {
    return height < 0 || height > ROOM || Math.abs(x) > ROOM || Math.abs(tilt) > 1.2;
  }

  @Override
  public void observe(float[] target, int at) {
    for (double value :
        new double[] {x, height, tilt, vx, vz, tiltRate, padX, padHeight, voltage}) {
      target[at++] = (float) value;
    }
  }
}
