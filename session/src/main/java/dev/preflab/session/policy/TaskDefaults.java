package dev.preflab.session.policy;

import dev.preflab.nn.Activation;
import dev.preflab.rl.ppo.PpoSettings;
import dev.preflab.tasks.Problem;

/**
 * What suits each kind of task.
 *
 * @param evaluationEpisodes played by {@code policy} and {@code run}
 * @param teachingEpisodes the same for {@code teach}
 * @param teachingBudget the questions that {@code teach} asks
 */
public record TaskDefaults(
    PpoSettings ppo, int evaluationEpisodes, int teachingEpisodes, int teachingBudget) {
  /** Appendix E of the IMPEC paper. Normalised advantages let the entropy bonus lose to noise. */
  private static final PpoSettings GRID =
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
  private static final PpoSettings PICTURED_GRID =
      new PpoSettings(
          8, 256, 256, 4, 0.001, 0.98, 0.975, 0.05, 0.2, 0.5, 0.5, 64, Activation.RELU, true, true);

  /** A little entropy keeps the noise from shrinking until updates overshoot in long runs. */
  private static final PpoSettings PENDULUM =
      new PpoSettings(
          8, 256, 256, 5, 5e-4, 0.95, 0.9, 0.005, 0.2, 0.5, 0.5, 64, Activation.TANH, true, true);

  public static TaskDefaults of(Problem problem) {
    return switch (problem.kind()) {
      case GRID -> new TaskDefaults(GRID, 100, 100, problem.budget());
      case PICTURED_GRID -> new TaskDefaults(PICTURED_GRID, 100, 100, problem.budget());
      case PENDULUM -> new TaskDefaults(PENDULUM, 100, 100, 100);
      case JAVA -> new TaskDefaults(PpoSettings.STANDARD, 100, 100, 100);
      case EXTERNAL -> new TaskDefaults(PpoSettings.STANDARD, 100, 20, 200);
      // Games are long, and every picture of them is kept.
      case SCREEN, ATARI -> new TaskDefaults(PpoSettings.SCREENS, 10, 10, problem.budget());
    };
  }
}
