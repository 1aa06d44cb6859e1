package dev.preflab.tasks;

import dev.preflab.core.Names;
import dev.preflab.nn.Activation;
import dev.preflab.rl.SimulatorBatch;
import dev.preflab.rl.ppo.PpoSettings;
import dev.preflab.tasks.classic.CartPole;
import dev.preflab.tasks.classic.Pendulum;
import dev.preflab.tasks.grid.GridPixels;
import dev.preflab.tasks.grid.GridRules;
import dev.preflab.tasks.grid.GridTask;
import java.util.List;
import java.util.stream.Stream;

/** The built-in tasks. */
public final class Tasks {
  /** The resource that draws a built-in task's observation in a browser. */
  public static final String SCENES_SCRIPT = "dev/preflab/tasks/scenes.js";

  /** Appendix E of the IMPEC paper. Normalised advantages let the entropy bonus lose to noise. */
  private static final PpoSettings GRID_PPO =
      new PpoSettings(
          8,
          256,
          64,
          10,
          0.0017,
          0.98,
          0.975,
          0.15,
          0.2,
          0.5,
          0.5,
          64,
          Activation.TANH,
          false,
          false);

  /** A shared trunk needs smaller steps, and large batches repeat more of their pictures. */
  private static final PpoSettings PIXEL_GRID_PPO =
      new PpoSettings(
          8, 256, 256, 4, 0.001, 0.98, 0.975, 0.05, 0.2, 0.5, 0.5, 64, Activation.RELU, true, true);

  /** A little entropy keeps the noise from shrinking until updates overshoot in long runs. */
  private static final PpoSettings PENDULUM_PPO =
      new PpoSettings(
          8, 256, 256, 5, 5e-4, 0.95, 0.9, 0.005, 0.2, 0.5, 0.5, 64, Activation.TANH, true, true);

  private static final List<Task> ALL =
      Stream.concat(
              Stream.of(GridTask.values()).map(Tasks::grid),
              Stream.of(
                  new Task(
                      "pendulum",
                      "Swing a pendulum up and hold it there (Gymnasium's Pendulum-v1).",
                      _ -> Problem.of(SimulatorBatch.of(Pendulum::new), PENDULUM_PPO, 500_000, 30)),
                  new Task(
                      "cartpole",
                      "Balance a pole on a cart (Gymnasium's CartPole-v1).",
                      _ ->
                          Problem.of(
                              SimulatorBatch.of(CartPole::new), PpoSettings.STANDARD, 200_000, 0))))
          .toList();

  private Tasks() {}

  private static Task grid(GridTask task) {
    return new Task(
        Names.kebab(task.name()),
        task.description(),
        settings -> {
          var rules = new GridRules(task, settings.section("confound", task.confounds()));
          double randomShare = task.questions() == 600 ? 2.0 / 3 : 0.5;
          var states =
              new Problem(
                  rules.training(),
                  rules.test(),
                  GRID_PPO,
                  500_000,
                  task.questions(),
                  randomShare,
                  0,
                  rules,
                  null);
          if (!settings.get(
              "pixels", false, "Whether a grid is observed as a picture of 32 × 32 pixels.")) {
            return states;
          }
          var pixels = new GridPixels(rules);
          return new Problem(
              pixels.training(),
              pixels.test(),
              PIXEL_GRID_PPO,
              300_000,
              task.questions(),
              randomShare,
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
