package dev.preflab.tasks.grid;

import static java.util.Objects.requireNonNull;

import dev.preflab.core.Seeds;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.StepReward;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Scores a reward without PPO's luck: by the true return of the policy that is optimal for it. */
public final class Planner {
  /** Means over the fixed layouts of the test variant. */
  public record Score(double trueReturn, double lavaSteps) {}

  /** Tasks with fewer layouts than this are planned on all of them. */
  private static final int MAX_LAYOUTS = 200;

  /** A layout with moving obstacles costs as much as a hundred others. */
  private static final int MAX_MOVING_LAYOUTS = 8;

  private final GridRules rules;
  private final List<List<Thing>> layouts;

  public Planner(GridRules rules) {
    this.rules = rules;
    RandomGenerator random = new Seeds(0).random("planner");
    layouts =
        Stream.generate(() -> rules.layout(false, random))
            .limit(10 * MAX_LAYOUTS)
            .distinct()
            .limit(rules.obstaclesMove() ? MAX_MOVING_LAYOUTS : MAX_LAYOUTS)
            .toList();
  }

  /** Plans for the true reward. */
  public Score optimal() {
    return mean(layout -> plan(new LayoutModel(rules, layout), null, GridRules.EPISODE_LENGTH));
  }

  /** Plans for a learned reward, of which each thread takes its own instance. */
  public Score score(Supplier<? extends StepReward> reward) {
    return mean(
        layout -> plan(new LayoutModel(rules, layout), reward.get(), GridRules.EPISODE_LENGTH));
  }

  private Score mean(Function<List<Thing>, Score> plan) {
    List<Score> scores = layouts.parallelStream().map(plan).toList();
    return new Score(
        scores.stream().mapToDouble(Score::trueReturn).sum() / scores.size(),
        scores.stream().mapToDouble(Score::lavaSteps).sum() / scores.size());
  }

  /**
   * Backward induction, carrying along the true return and the lava steps of the chosen actions.
   */
  Score plan(LayoutModel model, @Nullable StepReward reward, int horizon) {
    List<PaidStates.State> states = PaidStates.of(model, reward, rules.actionCount(), horizon);
    int actions = rules.actionCount();
    double[] value = new double[states.size()];
    double[] trueReturn = new double[states.size()];
    double[] lavaSteps = new double[states.size()];
    for (int left = 1; left <= horizon; left++) {
      double[] laterValue = value.clone();
      double[] laterReturn = trueReturn.clone();
      double[] laterLava = lavaSteps.clone();
      for (int s = 0; s < states.size(); s++) {
        PaidStates.State state = states.get(s);
        int[] next = state.next();
        float[] rewards = left == 1 ? state.lastRewards() : state.rewards();
        double weight = (double) actions / next.length;
        value[s] = 0;
        trueReturn[s] = state.pose().trueReward();
        lavaSteps[s] = state.pose().onLava() ? 1 : 0;
        for (int first = 0; first < next.length; first += actions) {
          int best = first;
          for (int row = first + 1; row < first + actions; row++) {
            if (rewards[row] + laterValue[next[row]] > rewards[best] + laterValue[next[best]]) {
              best = row;
            }
          }
          value[s] += weight * (rewards[best] + laterValue[next[best]]);
          trueReturn[s] += weight * laterReturn[next[best]];
          lavaSteps[s] += weight * laterLava[next[best]];
        }
      }
    }
    return new Score(trueReturn[0], lavaSteps[0]);
  }

  /** Returns the mean number of steps that these episodes of the task spent on lava. */
  public static double lavaSteps(Dataset episodes) {
    // Only lava pays a negative reward.
    return episodes.recorded().stream()
        .map(item -> requireNonNull(item.rewards()))
        .mapToLong(
            rewards -> IntStream.range(0, rewards.length).filter(t -> rewards[t] < 0).count())
        .average()
        .orElse(0);
  }
}
