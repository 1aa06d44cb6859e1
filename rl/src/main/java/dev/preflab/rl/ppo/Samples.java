package dev.preflab.rl.ppo;

import dev.preflab.rl.Spaces;

/**
 * What an update trains on, with one entry for each step.
 *
 * @param inputs the distinct scaled observations, to which {@code rows} points
 * @param actions as sampled, before any bounds
 */
record Samples(
    Inputs inputs,
    int[] rows,
    float[] actions,
    float[] logProbabilities,
    float[] advantages,
    float[] returns) {
  Samples(Spaces spaces, int steps) {
    this(
        Inputs.of(spaces),
        new int[steps],
        new float[steps * spaces.actions().width()],
        new float[steps],
        new float[steps],
        new float[steps]);
  }
}
