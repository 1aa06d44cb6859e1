package dev.preflab.tasks.rover;

import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Simulator;
import dev.preflab.rl.Spaces;
import java.util.List;
import java.util.random.RandomGenerator;

/** A wheeled robot that should reach a goal smoothly, and keep away from a person who crosses. */
public final class Rover implements Simulator {
  private static final double SECONDS_PER_STEP = 0.2;
  private static final double ARRIVED_METRES = 0.4;
  private static final double ARRIVED_SPEED = 0.4;
  private static final double TOO_CLOSE_METRES = 0.5;

  private static final Spaces SPACES =
      Spaces.of(
          List.of(
              "x_m",
              "y_m",
              "heading_rad",
              "speed_mps",
              "yaw_rate_radps",
              "goal_x_m",
              "goal_y_m",
              "goal_dist_m",
              "goal_bearing_rad",
              "heading_error_rad",
              "person_dist_m",
              "battery_pct",
              "motor_temp_c",
              "wifi_dbm",
              "cpu_load_pct"),
          new ActionSpace.Continuous(
              List.of("action_throttle", "action_steering"), List.of(-1f, -1f), List.of(1f, 1f)));

  private double x;
  private double y;
  private double heading;
  private double speed;
  private double yawRate;
  private double goalX;
  private double goalY;
  private double personX;
  private double personY;
  private double personHeading;
  private double battery;
  private double temperature;
  private double wifi;
  private double load;
  private double throttle;
  private double steering;

  @Override
  public Spaces spaces() {
    return SPACES;
  }

  @Override
  public int timeLimit() {
    return 80;
  }

  @Override
  public void reset(RandomGenerator random) {
    x = random.nextDouble(0, 20);
    y = random.nextDouble(0, 20);
    double bearing = random.nextDouble(-Math.PI, Math.PI);
    double distance = random.nextDouble(4, 9);
    goalX = x + distance * Math.cos(bearing);
    goalY = y + distance * Math.sin(bearing);
    personHeading = bearing + (random.nextBoolean() ? 1 : -1) * Math.PI / 2;
    double along = random.nextDouble(0.3, 0.8);
    double aside = random.nextDouble(0.5, 3);
    personX = x + along * (goalX - x) - aside * Math.cos(personHeading);
    personY = y + along * (goalY - y) - aside * Math.sin(personHeading);
    heading = wrap(bearing + random.nextGaussian());
    speed = yawRate = throttle = steering = 0;
    battery = random.nextDouble(30, 100);
    temperature = random.nextDouble(28, 40);
    wifi = random.nextDouble(-75, -45);
    load = random.nextDouble(20, 60);
  }

  @Override
  public double step(float[] actions, int from, RandomGenerator random) {
    double jerk = Math.pow(actions[from] - throttle, 2) + Math.pow(actions[from + 1] - steering, 2);
    double before = distance();
    throttle = actions[from];
    steering = actions[from + 1];
    speed = Math.clamp(speed + SECONDS_PER_STEP * (1.5 * throttle - 0.4 * speed), -0.5, 2);
    yawRate += 0.6 * (1.5 * steering - yawRate);
    heading = wrap(heading + SECONDS_PER_STEP * yawRate);
    x += SECONDS_PER_STEP * speed * Math.cos(heading);
    y += SECONDS_PER_STEP * speed * Math.sin(heading);
    personHeading += 0.1 * random.nextGaussian();
    personX += SECONDS_PER_STEP * 0.4 * Math.cos(personHeading);
    personY += SECONDS_PER_STEP * 0.4 * Math.sin(personHeading);
    battery -= 0.01 + 0.05 * Math.abs(throttle * speed);
    temperature += 0.5 * throttle * throttle - 0.01 * (temperature - 25);
    wifi += 0.5 * random.nextGaussian();
    load += 0.3 * (40 - load) + 6 * random.nextGaussian();
    return before - distance() - 0.3 * jerk - (toPerson() < TOO_CLOSE_METRES ? 0.5 : 0) - 0.02;
  }

  @Override
  public boolean terminated() {
    return distance() < ARRIVED_METRES && Math.abs(speed) < ARRIVED_SPEED;
  }

  @Override
  public void observe(float[] target, int at) {
    double bearing = Math.atan2(goalY - y, goalX - x);
    for (double value :
        new double[] {
          x,
          y,
          heading,
          speed,
          yawRate,
          goalX,
          goalY,
          distance(),
          bearing,
          wrap(bearing - heading),
          toPerson(),
          battery,
          temperature,
          wifi,
          load
        }) {
      target[at++] = (float) value;
    }
  }

  private double distance() {
    return Math.hypot(goalX - x, goalY - y);
  }

  private double toPerson() {
    return Math.hypot(personX - x, personY - y);
  }

  private static double wrap(double angle) {
    return Math.IEEEremainder(angle, 2 * Math.PI);
  }
}
