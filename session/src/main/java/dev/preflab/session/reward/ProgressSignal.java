package dev.preflab.session.reward;

import dev.preflab.preferences.formula.FormulaReward;
import dev.preflab.preferences.model.RewardEvaluator;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.rl.Episode;
import dev.preflab.storage.writers.EpisodeScore;
import dev.preflab.storage.writers.EpisodeSignals;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * How far an episode has got by a reward: what it would earn by staying at this step throughout,
 * plus what the terms over time have paid so far.
 */
public final class ProgressSignal {
  private static final double OUTLYING = 0.005;

  private ProgressSignal() {}

  /** Returns each episode's rewards with its progress, which spans 0 to 1 over all of them. */
  public static List<EpisodeSignals> of(
      RewardModel model, List<Episode> episodes, List<EpisodeScore> scores) {
    RewardEvaluator lasting = model instanceof FormulaReward formula ? part(formula, true) : null;
    RewardEvaluator passing =
        model instanceof FormulaReward formula ? part(formula, false) : model.evaluator();
    double steps = episodes.stream().mapToInt(Episode::length).average().orElseThrow();
    List<double[]> raw =
        episodes.stream()
            .map(
                episode -> {
                  float[] level = passing.rewards(episode);
                  float[] gains =
                      lasting == null ? new float[level.length] : lasting.rewards(episode);
                  double[] progress = new double[level.length];
                  double gained = 0;
                  for (int step = 0; step < level.length; step++) {
                    gained += gains[step];
                    progress[step] = steps * level[step] + gained;
                  }
                  return progress;
                })
            .toList();
    double[] sorted = raw.stream().flatMapToDouble(DoubleStream::of).sorted().toArray();
    double low = sorted[(int) (OUTLYING * sorted.length)];
    double range = sorted[(int) ((1 - OUTLYING) * sorted.length)] - low + 1e-12;
    return IntStream.range(0, scores.size())
        .mapToObj(
            i -> {
              float[] progress = new float[raw.get(i).length];
              IntStream.range(0, progress.length)
                  .forEach(
                      step ->
                          progress[step] =
                              (float) Math.clamp((raw.get(i)[step] - low) / range, 0, 1));
              return new EpisodeSignals(scores.get(i).id(), scores.get(i).rewards(), progress);
            })
        .toList();
  }

  private static RewardEvaluator part(FormulaReward formula, boolean overTime) {
    return new FormulaReward(
            formula.spaces(),
            formula.clauses().stream()
                .filter(clause -> clause.features().getFirst().seesTime() == overTime)
                .toList(),
            0,
            List.of(),
            new float[1][0],
            0)
        .evaluator();
  }
}
