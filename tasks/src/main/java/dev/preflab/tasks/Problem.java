package dev.preflab.tasks;

import dev.preflab.rl.Environment;
import dev.preflab.rl.ppo.PpoSettings;
import dev.preflab.tasks.grid.GridRules;
import org.jspecify.annotations.Nullable;

/**
 * A task with its settings resolved: its two variants, and the defaults that suit it.
 *
 * @param randomShare the share of questions that the paper's active methods ask at random
 * @param clipLength steps in a clip; 0 compares whole episodes
 * @param grid the rules, if it is a grid task, which has a planner
 */
public record Problem(
    Environment.Factory training,
    Environment.Factory test,
    PpoSettings ppo,
    long steps,
    int budget,
    double randomShare,
    int clipLength,
    @Nullable GridRules grid) {
  /** Returns a problem with one variant and ordinary defaults. */
  public static Problem of(
      Environment.Factory environment, PpoSettings ppo, long steps, int clipLength) {
    return new Problem(environment, environment, ppo, steps, 700, 0.5, clipLength, null);
  }
}
