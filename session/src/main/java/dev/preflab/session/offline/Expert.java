package dev.preflab.session.offline;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Progress;
import dev.preflab.core.Seeds;
import dev.preflab.rl.Environment;
import dev.preflab.rl.ppo.Iteration;
import dev.preflab.rl.ppo.Policy;
import dev.preflab.session.policy.PolicySpec;
import dev.preflab.session.policy.TrainedPolicy;
import dev.preflab.tasks.Problem;
import dev.preflab.tasks.grid.Planner;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Three snapshots of PPO on the true reward: the initial policy, the first to reach half of the
 * final return, and the last.
 *
 * @param firstReturn the evaluation of the first attempt, even if another was needed: a fair sample
 *     of PPO on the true reward
 */
public record Expert(List<Policy> snapshots, double firstReturn) {
  private static final int MAX_ATTEMPTS = 5;

  private record Milestone(double trainingReturn, Policy policy) {}

  /**
   * Trains, again with another seed while a grid policy ends at or below half of the best return.
   */
  public static Expert train(PolicySpec run, DatasetSettings settings, Progress progress) {
    PolicySpec spec = run.forExpert();
    Problem problem = spec.problem();
    Environment.Factory variant =
        settings.expert() == DatasetSettings.Variant.TEST ? problem.test() : problem.training();
    double failing =
        problem.grid() == null
            ? Double.NEGATIVE_INFINITY
            : new Planner(problem.grid()).optimal().trueReturn() / 2;
    List<Double> returns = new ArrayList<>();
    while (returns.size() < MAX_ATTEMPTS) {
      Seeds seeds = spec.seeds().child("expert").child(returns.size());
      List<Milestone> milestones = new ArrayList<>();
      TrainedPolicy trained =
          TrainedPolicy.train(
              spec,
              variant,
              null,
              seeds,
              (ppo, iteration) -> {
                Double reached = iteration.trueReturn();
                if (reached != null
                    && (milestones.isEmpty() || reached > milestones.getLast().trainingReturn())) {
                  milestones.add(new Milestone(reached, ppo.policy()));
                }
                progress.report("Expert", Math.min(ppo.steps(), spec.steps()), spec.steps());
              });
      returns.add(trained.meanReturn());
      if (trained.meanReturn() > failing) {
        return new Expert(
            List.of(initial(spec, seeds), halfway(milestones, trained, problem), trained.policy()),
            returns.getFirst());
      }
    }
    throw new BadInputException(
        "PPO on the true reward failed %d times, so there is no expert for the dataset; raise steps, or check the ppo keys"
            .formatted(MAX_ATTEMPTS));
  }

  private static Policy initial(PolicySpec spec, Seeds seeds) {
    try (Environment environment = spec.problem().test().open(spec.copies())) {
      return spec.learner(environment, seeds).policy();
    }
  }

  private static Policy halfway(
      List<Milestone> milestones, TrainedPolicy trained, Problem problem) {
    if (milestones.isEmpty()) {
      return trained.policy();
    }
    double last =
        trained.curve().stream()
            .map(Iteration::trueReturn)
            .filter(Objects::nonNull)
            .toList()
            .getLast();
    // Away from the grid, zero is no natural floor, so count from the first policy's return.
    double floor = problem.grid() == null ? milestones.getFirst().trainingReturn() : 0;
    return milestones.stream()
        .filter(milestone -> milestone.trainingReturn() >= (floor + last) / 2)
        .map(Milestone::policy)
        .findFirst()
        .orElse(trained.policy());
  }
}
