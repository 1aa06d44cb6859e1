package dev.preflab.session.policy;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.rl.Environment;
import dev.preflab.rl.ppo.PolicyLearner;
import dev.preflab.rl.ppo.Ppo;
import dev.preflab.rl.ppo.PpoSettings;
import dev.preflab.tasks.Problem;
import dev.preflab.tasks.Task;
import java.util.function.Function;

/** A task, and how PPO trains on it. */
public record PolicySpec(String task, Problem problem, PpoSettings ppo, long steps, long seed) {
  /** Reads the keys of the task, of PPO and the seed. */
  public static PolicySpec resolve(Settings settings, Function<String, Task> tasks) {
    String name = settings.get("task", "", "The task.");
    require(!name.isEmpty(), "name a task with --task; 'preflab tasks' lists them");
    long seed = seed(settings);
    Problem problem = tasks.apply(name).problem(settings);
    long steps =
        settings.get(
            "steps", problem.steps(), "Environment steps of PPO, rounded up to whole iterations.");
    require(steps >= 1, "steps must be at least 1");
    return new PolicySpec(
        name, problem, settings.section("ppo", TaskDefaults.of(problem).ppo()), steps, seed);
  }

  /** Reads the key {@code seed}. */
  public static long seed(Settings settings) {
    return settings.get("seed", 0L, "The seed of every random draw.");
  }

  /**
   * Returns what the dataset's expert trains on: states, even where the run sees pictures of them.
   */
  public PolicySpec forExpert() {
    Problem states = problem.states();
    return states == null
        ? this
        : new PolicySpec(task, states, TaskDefaults.of(states).ppo(), states.steps(), seed);
  }

  public Seeds seeds() {
    return new Seeds(seed);
  }

  /** Starts the policy's learner in an environment that has {@code ppo.envs} copies. */
  public PolicyLearner learner(Environment environment, Seeds own) {
    return new Ppo(ppo, environment, own);
  }
}
