package dev.preflab.tasks;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.rl.Dataset;
import dev.preflab.rl.Environment;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.StepReward;
import dev.preflab.rl.ppo.PpoSettings;
import dev.preflab.tasks.grid.GridPixels;
import dev.preflab.tasks.grid.GridRules;
import org.jspecify.annotations.Nullable;

/**
 * A task with its settings resolved.
 *
 * @param steps how many a policy usually needs
 * @param budget the usual number of questions
 * @param clipLength steps in a clip; 0 compares whole episodes
 * @param grid the rules, if it is a grid task, which has a planner
 * @param states if its observations are pictures of a grid, the same task with the states that they
 *     show
 */
public record Problem(
    Kind kind,
    Environment.Factory training,
    Environment.Factory test,
    long steps,
    int budget,
    int clipLength,
    @Nullable GridRules grid,
    @Nullable Problem states) {
  /** What sort of task it is, from which learners take their defaults. */
  public enum Kind {
    GRID,
    PICTURED_GRID,
    /** A swing-up, whose episodes are short and whose rewards come at once. */
    PENDULUM,
    /** Any other that runs in Java, whose steps cost next to nothing. */
    JAVA,
    /** One that runs in another program, and may have no reward of its own. */
    EXTERNAL,
    /** The same, seen as pictures. */
    SCREEN,
    ATARI
  }

  /** Returns a problem in Java, with one variant. */
  public static Problem of(Environment.Factory environment, long steps, int clipLength) {
    return of(Kind.JAVA, environment, steps, clipLength);
  }

  /** The same. PPO's settings must be the standard ones, which the keys {@code ppo.*} change. */
  public static Problem of(
      Environment.Factory environment, PpoSettings ppo, long steps, int clipLength) {
    require(
        ppo.equals(PpoSettings.STANDARD),
        "a task cannot choose PPO's settings; set the keys ppo.* in their place");
    return of(environment, steps, clipLength);
  }

  public static Problem of(Kind kind, Environment.Factory environment, long steps, int clipLength) {
    return new Problem(kind, environment, environment, steps, 700, clipLength, null, null);
  }

  public Spaces spaces() {
    return test.describe().spaces();
  }

  /** Says whether no reward so far may mean none at all. A game has a score, however rare. */
  public boolean mayLackReward() {
    return kind == Kind.EXTERNAL || kind == Kind.SCREEN;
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
