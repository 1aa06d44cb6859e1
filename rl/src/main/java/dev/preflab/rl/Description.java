package dev.preflab.rl;

/**
 * What an environment says of itself.
 *
 * @param timeLimit the steps after which an episode is truncated; 0 if none is known
 * @param stepsPerSecond of simulated time; 0 if it does not say
 */
public record Description(Spaces spaces, int timeLimit, double stepsPerSecond) {}
