package dev.preflab.bench.verdicts;

import dev.preflab.rl.Spaces;
import dev.preflab.rl.StepReward;
import dev.preflab.rl.StepView;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * What a simulated rater wants in a built-in simulator, step by step.
 *
 * @param clipLength 0 compares whole episodes
 */
record Goal(String name, String task, int clipLength, ToDoubleFunction<Step> pay) {
  /** The drone's were kept out of tuning. */
  static final List<Goal> ALL =
      List.of(
          new Goal(
              "rover-smooth",
              "rover",
              0,
              s ->
                  -s.change("goal_dist_m")
                      - 0.3 * s.jerk()
                      - (s.get("person_dist_m") < 0.5 ? 0.5 : 0)
                      - 0.02),
          new Goal(
              "rover-arrive",
              "rover",
              25,
              s -> -0.1 * s.get("goal_dist_m") - 0.1 * s.effort() - 0.3 * s.jerk()),
          new Goal(
              "rover-cruise",
              "rover",
              25,
              s ->
                  -Math.pow(s.get("speed_mps") - 0.8, 2)
                      - 0.3 * Math.abs(s.get("heading_error_rad"))),
          new Goal(
              "rover-stop",
              "rover",
              0,
              s ->
                  -s.change("goal_dist_m")
                      - 0.3 * s.jerk()
                      - (s.get("goal_dist_m") < 1 ? 0.5 * Math.abs(s.get("speed_mps")) : 0)),
          new Goal("pendulum-up", "pendulum", 30, s -> s.get(0) - 0.01 * Math.pow(s.get(2), 2)),
          new Goal(
              "pendulum-spin", "pendulum", 30, s -> -Math.abs(s.get(2) - 5) - 0.1 * s.effort()),
          new Goal(
              "pendulum-poise",
              "pendulum",
              30,
              s -> (s.get(0) > 0.9 ? 1 : 0) + 0.3 * s.get(0) - 0.02 * s.jerk()),
          new Goal(
              "drone-pad",
              "drone",
              0,
              s ->
                  Math.exp(
                      -Math.hypot(
                          s.get("x_m") - s.get("pad_x_m"),
                          s.get("height_m") - s.get("pad_height_m")))),
          new Goal(
              "drone-level",
              "drone",
              20,
              s ->
                  2
                      - Math.abs(s.get("height_m") - 3)
                      - 2 * Math.pow(s.get("tilt_rad"), 2)
                      - 0.2 * s.jerk()),
          new Goal(
              "drone-thrifty",
              "drone",
              20,
              s ->
                  3
                      - Math.abs(s.get("x_m") - s.get("pad_x_m"))
                      - 0.5 * Math.abs(s.get("vz_mps"))
                      - 0.5 * s.effort()));

  /** A step's observation and action, side by side, with those of the step before. */
  record Step(Spaces spaces, float[] now, float[] before) {
    double get(int column) {
      return now[column];
    }

    double get(String column) {
      return now[spaces.observationNames().indexOf(column)];
    }

    double change(String column) {
      return get(column) - before[spaces.observationNames().indexOf(column)];
    }

    double effort() {
      return IntStream.range(spaces.observationSize(), now.length)
          .mapToDouble(i -> now[i] * now[i])
          .sum();
    }

    double jerk() {
      return IntStream.range(spaces.observationSize(), now.length)
          .mapToDouble(i -> Math.pow(now[i] - before[i], 2))
          .sum();
    }
  }

  /** Returns it as a reward, which remembers the step before. */
  StepReward reward(Spaces spaces) {
    int size = spaces.observationSize();
    int width = spaces.actions().width();
    return new StepReward() {
      @Override
      public void pay(StepView steps, float[] rewards) {
        for (int i = 0; i < steps.count(); i++) {
          float[] now = new float[memory()];
          System.arraycopy(steps.observations(), i * size, now, 0, size);
          System.arraycopy(steps.actions(), i * width, now, size, width);
          rewards[i] =
              (float)
                  pay.applyAsDouble(
                      new Step(
                          spaces,
                          now,
                          steps.first()[i]
                              ? now
                              : Arrays.copyOfRange(
                                  steps.memory(), i * memory(), (i + 1) * memory())));
          System.arraycopy(now, 0, steps.memory(), i * memory(), memory());
        }
      }

      @Override
      public int memory() {
        return size + width;
      }

      @Override
      public boolean seesTime() {
        return true;
      }
    };
  }
}
