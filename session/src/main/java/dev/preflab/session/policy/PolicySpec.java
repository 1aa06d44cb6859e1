package dev.preflab.session.policy;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.rl.Environment;
import dev.preflab.rl.offpolicy.Sac;
import dev.preflab.rl.offpolicy.SacSettings;
import dev.preflab.rl.ppo.PolicyLearner;
import dev.preflab.rl.ppo.Ppo;
import dev.preflab.rl.ppo.PpoSettings;
import dev.preflab.tasks.Problem;
import dev.preflab.tasks.Task;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A task, and how a policy trains on it.
 *
 * @param sac null where PPO is the learner
 */
public record PolicySpec(
    String task,
    Problem problem,
    PpoSettings ppo,
    @Nullable SacSettings sac,
    long steps,
    long seed) {
  /** The learners of policies. */
  public enum Learner {
    PPO,
    SAC
  }

  /** Reads the keys of the task, of PPO and the seed, for a job that has no other learner. */
  public static PolicySpec resolve(Settings settings, Function<String, Task> tasks) {
    return resolve(settings, tasks, false);
  }

  /** The same, with the learner that suits the task unless the keys choose one. */
  public static PolicySpec withAnyLearner(Settings settings, Function<String, Task> tasks) {
    return resolve(settings, tasks, true);
  }

  private static PolicySpec resolve(
      Settings settings, Function<String, Task> tasks, boolean anyLearner) {
    String name = settings.get("task", "", "The task.");
    require(!name.isEmpty(), "name a task with --task; 'preflab tasks' lists them");
    long seed = seed(settings);
    Problem problem = tasks.apply(name).problem(settings);
    long steps =
        settings.get(
            "steps",
            problem.steps(),
            "Environment steps of the policy's learner, rounded up to whole iterations.");
    require(steps >= 1, "steps must be at least 1");
    TaskDefaults defaults = TaskDefaults.of(problem);
    if (anyLearner && learner(settings, problem) == Learner.SAC) {
      require(
          Sac.suits(problem.spaces()),
          "the soft actor-critic needs continuous actions, and no images; set learner=ppo");
      return new PolicySpec(
          name,
          problem,
          defaults.ppo(),
          settings.section("sac", SacSettings.STANDARD),
          steps,
          seed);
    }
    return new PolicySpec(
        name, problem, settings.section("ppo", defaults.ppo()), null, steps, seed);
  }

  private static Learner learner(Settings settings, Problem problem) {
    // Pendulum's steps cost next to nothing, and PPO solves it in a second.
    boolean offPolicy =
        settings.setsAny("sac.")
            || (!settings.setsAny("ppo.")
                && problem.kind() != Problem.Kind.PENDULUM
                && Sac.suits(problem.spaces()));
    return settings.get(
        "learner",
        offPolicy ? Learner.SAC : Learner.PPO,
        "The policy's learner: sac for continuous actions, or ppo. Any key of one chooses it.");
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
        : new PolicySpec(task, states, TaskDefaults.of(states).ppo(), null, states.steps(), seed);
  }

  public Seeds seeds() {
    return new Seeds(seed);
  }

  /** Returns how many copies of the environment the learner steps together. */
  public int copies() {
    return sac == null ? ppo.envs() : sac.envs();
  }

  public int stepsPerIteration() {
    return sac == null ? ppo.stepsPerIteration() : sac.stepsPerIteration();
  }

  public String learnerName() {
    return sac == null ? "PPO" : "SAC";
  }

  /** Starts the policy's learner in an environment that has its number of {@link #copies}. */
  public PolicyLearner learner(Environment environment, Seeds own) {
    return sac == null
        ? new Ppo(ppo, environment, own)
        : new Sac(sac, environment, own, null, List.of(), List.of());
  }
}
