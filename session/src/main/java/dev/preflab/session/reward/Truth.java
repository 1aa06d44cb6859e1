package dev.preflab.session.reward;

import static java.util.Objects.requireNonNull;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.rl.Episode;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.jspecify.annotations.Nullable;

/**
 * A learned reward against the true one, step by step.
 *
 * @param epicDistance from 0 (the same up to scale, offset and shaping) to 1 (opposite)
 */
public record Truth(double correlation, double epicDistance) {
  /** Compares them on these clips; null where either reward never varies. */
  public static @Nullable Truth of(
      RewardModel model, List<Clip> clips, Map<Episode, float[]> trueRewards) {
    float[] learned = model.evaluator().rewards(clips);
    double[] truth =
        clips.stream()
            .flatMapToDouble(
                clip ->
                    IntStream.range(clip.start(), clip.end())
                        .mapToDouble(t -> requireNonNull(trueRewards.get(clip.episode()))[t]))
            .toArray();
    int[] places = clips.stream().flatMapToInt(clip -> IntStream.range(0, clip.length())).toArray();
    double correlation = pearson(learned, truth, _ -> true);
    // EPIC (Gleave et al., 2021) with a step as the state: the canonical form of a reward f(s) is
    // γ(f(s′) − mean f), so the distance is Pearson's over the steps that follow another.
    double canonical =
        pearson(learned, truth, step -> places[step] > 0 || places.length == clips.size());
    return Double.isNaN(correlation + canonical)
        ? null
        : new Truth(correlation, Math.sqrt(Math.max(0, 1 - canonical) / 2));
  }

  private static double pearson(float[] learned, double[] truth, IntPredicate included) {
    int[] steps = IntStream.range(0, truth.length).filter(included).toArray();
    return steps.length < 2
        ? Double.NaN
        : new PearsonsCorrelation()
            .correlation(
                IntStream.of(steps).mapToDouble(i -> learned[i]).toArray(),
                IntStream.of(steps).mapToDouble(i -> truth[i]).toArray());
  }
}
