package dev.preflab.preferences.probes;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.model.RewardEvaluator;
import dev.preflab.preferences.model.RewardModel;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What optimising a reward would earn in the eyes of each of some judges, as a share of their own
 * best.
 */
public final class PlanShares {
  private PlanShares() {}

  /**
   * Lets the reward and each judge choose a clip from every group, and returns the shares.
   *
   * @param aimless the clips from which gains are counted
   * @param known a judge's hopes of anything better than these count for nothing
   */
  public static double[] of(
      RewardModel reward,
      RewardModel judges,
      List<List<Clip>> groups,
      List<Clip> aimless,
      List<Clip> known) {
    RewardEvaluator own = reward.evaluator();
    RewardEvaluator theirs = judges.evaluator();
    double[] floor = new double[judges.members()];
    Stream.of(theirs.memberReturns(aimless))
        .forEach(row -> Arrays.setAll(floor, judge -> floor[judge] + row[judge] / aimless.size()));
    double[][] seen = theirs.memberReturns(known);
    double[] ceiling = new double[floor.length];
    Arrays.setAll(
        ceiling,
        judge ->
            Stream.of(seen).mapToDouble(row -> row[judge]).max().orElse(Double.POSITIVE_INFINITY));
    double[] earned = new double[floor.length];
    double[] best = new double[floor.length];
    for (List<Clip> group : groups) {
      double[] returns = own.returns(group);
      double[][] opinions = theirs.memberReturns(group);
      Stream.of(opinions)
          .forEach(row -> Arrays.setAll(row, judge -> Math.min(row[judge], ceiling[judge])));
      IntStream.range(0, returns.length)
          .boxed()
          .max(Comparator.comparingDouble(clip -> returns[clip]))
          .ifPresent(
              chosen -> {
                Arrays.setAll(
                    earned, judge -> earned[judge] + opinions[chosen][judge] - floor[judge]);
                Arrays.setAll(
                    best,
                    judge ->
                        best[judge]
                            + Stream.of(opinions).mapToDouble(row -> row[judge]).max().orElseThrow()
                            - floor[judge]);
              });
    }
    return IntStream.range(0, floor.length)
        .mapToDouble(judge -> best[judge] > 1e-6 ? earned[judge] / best[judge] : 1)
        .toArray();
  }
}
