package dev.preflab.rl.ppo;

import org.jspecify.annotations.Nullable;

/**
 * What one iteration of a policy's learner did. A figure that the learner lacks is NaN.
 *
 * @param steps environment steps since the start of training
 * @param trueReturn the mean over the episodes that ended in this iteration, or null if none did
 */
public record Iteration(
    long steps,
    @Nullable Double trueReturn,
    double policyLoss,
    double valueLoss,
    double entropy,
    double kl,
    double clipFraction,
    double explainedVariance) {}
