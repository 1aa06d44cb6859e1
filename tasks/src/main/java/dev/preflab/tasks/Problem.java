package dev.preflab.tasks;

import dev.preflab.rl.Dataset;
import dev.preflab.rl.Environment;
import dev.preflab.rl.StepReward;
import dev.preflab.rl.ppo.PpoSettings;
import dev.preflab.tasks.grid.GridPixels;
import dev.preflab.tasks.grid.GridRules;
import org.jspecify.annotations.Nullable;

/**
 * A task with its settings resolved: its two variants, and the defaults that suit it.
 *
 * @param randomShare the share of questions that the paper's active methods ask at random
 * @param clipLength steps in a clip; 0 compares whole episodes
 * @param grid the rules, if it is a grid task, which has a planner
 * @param states if its observations are pictures of a grid, the same task with the states that they
 *     show
 */
public record Problem(
    Environment.Factory training,
    Environment.Factory test,
    PpoSettings ppo,
    long steps,
    int budget,
    double randomShare,
    int clipLength,
    @Nullable GridRules grid,
    @Nullable Problem states) {
  /** Returns a problem with one variant and ordinary defaults. */
  public static Problem of(
      Environment.Factory environment, PpoSettings ppo, long steps, int clipLength) {
    return new Problem(environment, environment, ppo, steps, 700, 0.5, clipLength, null, null);
  }

  public boolean holdsImages() {
    try (Environment environment = test.open(1)) {
      return environment.spaces().holdsImages();
    }
  }

  /** Returns a reward of this problem's observations in the form that the planner takes. */
  public StepReward onStates(StepReward reward) {
    return states == null || grid == null ? reward : new GridPixels(grid).onStates(reward);
  }

  /** Returns episodes that were played on states as this problem observes them. */
  public Dataset observed(Dataset played) {
    return states == null || grid == null ? played : new GridPixels(grid).draw(played);
  }
}
