package dev.preflab.rl.ppo;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Help;
import dev.preflab.nn.Activation;

/** PPO's settings, under the keys {@code ppo.*}. */
public record PpoSettings(
    @Help("Copies of the environment that step together.") int envs,
    @Help("Steps that each copy takes in an iteration.") int stepsPerEnv,
    @Help("Steps in a minibatch.") int batchSize,
    @Help("Passes over an iteration's steps.") int epochs,
    @Help("Adam's learning rate.") double learningRate,
    @Help("The discount.") double gamma,
    @Help("The decay of generalised advantage estimation.") double lambda,
    @Help("The weight of the entropy bonus.") double entropy,
    @Help("How far the probability ratio may move from 1.") double clipRange,
    @Help("The weight of the value loss.") double valueWeight,
    @Help("The gradient is scaled down to this norm.") double maxGradientNorm,
    @Help("Units in each of the actor's and the critic's two hidden layers.") int width,
    @Help("The hidden layers' activation: tanh or relu.") Activation activation,
    @Help("Whether to standardise the advantages of each minibatch.") boolean normaliseAdvantages,
    @Help("Whether to divide rewards by the running deviation of the discounted return.")
        boolean scaleRewards) {
  /** Stable-Baselines3's defaults, on 8 copies, with rewards scaled as its VecNormalize does. */
  public static final PpoSettings STANDARD =
      new PpoSettings(
          8, 256, 64, 10, 3e-4, 0.99, 0.95, 0, 0.2, 0.5, 0.5, 64, Activation.TANH, true, true);

  /** Those of Schulman et al. (2017) for Atari, for any screen. */
  public static final PpoSettings SCREENS =
      new PpoSettings(
          8, 128, 256, 3, 2.5e-4, 0.99, 0.95, 0.01, 0.1, 0.5, 0.5, 64, Activation.RELU, true, true);

  private static final int MAX_STEPS_PER_ITERATION = 1 << 22;

  public PpoSettings {
    require(envs >= 1 && stepsPerEnv >= 1, "ppo.envs and ppo.steps-per-env must be at least 1");
    require(
        (long) envs * stepsPerEnv <= MAX_STEPS_PER_ITERATION,
        "ppo.envs times ppo.steps-per-env is above the limit of " + MAX_STEPS_PER_ITERATION);
    require(batchSize >= 1 && epochs >= 1, "ppo.batch-size and ppo.epochs must be at least 1");
    require(
        learningRate > 0 && clipRange > 0 && maxGradientNorm > 0,
        "ppo.learning-rate, ppo.clip-range and ppo.max-gradient-norm must be above 0");
    require(
        gamma >= 0 && gamma <= 1 && lambda >= 0 && lambda <= 1,
        "ppo.gamma and ppo.lambda must be from 0 to 1");
    require(
        entropy >= 0 && valueWeight >= 0, "ppo.entropy and ppo.value-weight must not be negative");
    require(width >= 1 && width <= 4096, "ppo.width must be from 1 to 4096");
    require(activation != Activation.IDENTITY, "ppo.activation must be tanh or relu");
  }

  public int stepsPerIteration() {
    return envs * stepsPerEnv;
  }

  public PpoSettings withEntropy(double weight) {
    return new PpoSettings(
        envs,
        stepsPerEnv,
        batchSize,
        epochs,
        learningRate,
        gamma,
        lambda,
        weight,
        clipRange,
        valueWeight,
        maxGradientNorm,
        width,
        activation,
        normaliseAdvantages,
        scaleRewards);
  }
}
