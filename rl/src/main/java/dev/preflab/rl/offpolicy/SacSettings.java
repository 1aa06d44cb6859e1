package dev.preflab.rl.offpolicy;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Help;

/** The soft actor-critic's settings, under the keys {@code sac.*}. */
public record SacSettings(
    @Help("Copies of the environment that step together.") int envs,
    @Help("Steps that each copy takes in an iteration.") int stepsPerEnv,
    @Help("Steps with random actions, before the first update.") int randomSteps,
    @Help("The latest steps that are kept for replay.") int replaySteps,
    @Help("The share of each batch that comes from the latest 30,000 steps.") double recentShare,
    @Help("Replayed steps in a batch.") int batchSize,
    @Help("Updates of the critics for each step; the time of a run grows with it.")
        double updatesPerStep,
    @Help("Updates of the critics for each of the actor's.") int actorDelay,
    @Help("Adam's learning rate.") double learningRate,
    @Help("The discount.") double gamma,
    @Help("Rewards that are summed before a critic's estimate stands for the rest.")
        int returnSteps,
    @Help("The share of the way that a target critic moves to its critic in an update.") double tau,
    @Help("0 takes the mean of the two critics, and 1 the lower.") double pessimism,
    @Help("The entropy that the policy keeps for each action, scaled to lie from -1 to 1.")
        double targetEntropy,
    @Help("Units in each of the actor's two hidden layers.") int actorWidth,
    @Help("Units in each of a critic's two hidden layers.") int criticWidth) {
  public static final SacSettings STANDARD =
      new SacSettings(
          4, 500, 4000, 1_000_000, 0, 128, 0.5, 2, 1e-3, 0.99, 3, 0.01, 0.5, -0.5, 128, 128);

  private static final int MAX_STEPS = 1 << 30;

  public SacSettings {
    require(envs >= 1 && stepsPerEnv >= 1, "sac.envs and sac.steps-per-env must be at least 1");
    require(
        (long) envs * stepsPerEnv <= MAX_STEPS,
        "sac.envs times sac.steps-per-env is above the limit of " + MAX_STEPS);
    require(randomSteps >= 0, "sac.random-steps must not be negative");
    require(
        replaySteps >= 1 && replaySteps <= MAX_STEPS,
        "sac.replay-steps must be from 1 to " + MAX_STEPS);
    require(
        batchSize >= 1 && actorDelay >= 1 && returnSteps >= 1,
        "sac.batch-size, sac.actor-delay and sac.return-steps must be at least 1");
    require(
        updatesPerStep > 0 && learningRate > 0,
        "sac.updates-per-step and sac.learning-rate must be above 0");
    require(gamma >= 0 && gamma < 1, "sac.gamma must be at least 0 and below 1");
    require(tau > 0 && tau <= 1, "sac.tau must be above 0 and at most 1");
    require(
        recentShare >= 0 && recentShare <= 1 && pessimism >= 0 && pessimism <= 1,
        "sac.recent-share and sac.pessimism must be from 0 to 1");
    require(
        targetEntropy < 0.68,
        "sac.target-entropy must be below 0.68, about that of uniformly random actions");
    require(
        Math.min(actorWidth, criticWidth) >= 1 && Math.max(actorWidth, criticWidth) <= 4096,
        "sac.actor-width and sac.critic-width must be from 1 to 4096");
  }

  public int stepsPerIteration() {
    return envs * stepsPerEnv;
  }
}
