package dev.preflab.tasks;

import dev.preflab.core.Names;
import dev.preflab.rl.SimulatorBatch;
import dev.preflab.tasks.classic.CartPole;
import dev.preflab.tasks.classic.Doorway;
import dev.preflab.tasks.classic.Drone;
import dev.preflab.tasks.classic.Pendulum;
import dev.preflab.tasks.grid.GridPixels;
import dev.preflab.tasks.grid.GridRules;
import dev.preflab.tasks.grid.GridTask;
import dev.preflab.tasks.rover.Rover;
import java.util.List;
import java.util.stream.Stream;

/** The built-in tasks. */
public final class Tasks {
  /** The resource that draws a built-in task's observation in a browser. */
  public static final String SCENES_SCRIPT = "dev/preflab/tasks/scenes.js";

  private static final List<Task> ALL =
      Stream.concat(
              Stream.of(GridTask.values()).map(Tasks::grid),
              Stream.of(
                  new Task(
                      "pendulum",
                      "Swing a pendulum up and hold it there (Gymnasium's Pendulum-v1).",
                      _ ->
                          Problem.of(
                              Problem.Kind.PENDULUM,
                              SimulatorBatch.of(Pendulum::new),
                              500_000,
                              30)),
                  new Task(
                      "cartpole",
                      "Balance a pole on a cart (Gymnasium's CartPole-v1).",
                      _ -> Problem.of(SimulatorBatch.of(CartPole::new), 200_000, 0)),
                  new Task(
                      "doorway",
                      "Leave a corridor as soon as possible.",
                      _ -> Problem.of(SimulatorBatch.of(Doorway::new), 50_000, 25)),
                  new Task(
                      "drone",
                      "Fly a drone to a pad and stay there, without a crash.",
                      _ -> Problem.of(SimulatorBatch.of(Drone::new), 200_000, 25)),
                  new Task(
                      "rover",
                      "Drive a wheeled robot to its goal smoothly, away from a person.",
                      _ -> Problem.of(SimulatorBatch.of(Rover::new), 200_000, 25))))
          .toList();

  private Tasks() {}

  private static Task grid(GridTask task) {
    return new Task(
        Names.kebab(task.name()),
        task.description(),
        settings -> {
          var rules = new GridRules(task, settings.section("confound", task.confounds()));
          var states =
              new Problem(
                  Problem.Kind.GRID,
                  rules.training(),
                  rules.test(),
                  500_000,
                  task.questions(),
                  0,
                  rules,
                  null);
          if (!settings.get(
              "pixels", false, "Whether a grid is observed as a picture of 32 × 32 pixels.")) {
            return states;
          }
          var pixels = new GridPixels(rules);
          return new Problem(
              Problem.Kind.PICTURED_GRID,
              pixels.training(),
              pixels.test(),
              300_000,
              task.questions(),
              0,
              rules,
              states);
        });
  }

  public static List<Task> all() {
    return ALL;
  }

  public static Task named(String name) {
    return Names.find("task", name, all(), Task::name);
  }
}
