package dev.preflab.preferences.explanations;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Clips;
import dev.preflab.preferences.formula.Clause;
import dev.preflab.preferences.formula.Feature;
import dev.preflab.preferences.formula.FormulaReward;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.rl.Episode;
import dev.preflab.rl.VideoColumns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What each feature of a reward's terms comes to in the judged clips and in whole episodes, each
 * term scaled to a variance of 1.
 */
record TermValues(int count, int[] termOfFeature, Design clips, Design episodes) {
  /** A term that the search is less sure of may be luck. */
  private static final double LEAST_SURENESS = 0.7;

  private static final int FEATURES_AT_ONCE = 32;

  static TermValues of(@Nullable RewardModel reward, Contrasts contrasts, List<Episode> episodes) {
    List<Clip> judged = contrasts.clips();
    List<Clip> all = Stream.concat(judged.stream(), Clips.whole(episodes).stream()).toList();
    List<List<double[]>> terms = new ArrayList<>();
    if (reward instanceof FormulaReward formula) {
      BitSet video = VideoColumns.among(formula.spaces().observationNames());
      for (Clause clause : formula.clauses()) {
        if (clause.sureness() >= LEAST_SURENESS) {
          List<double[]> values = values(formula, clause.features(), all);
          terms.add(
              Term.of(clause, video).form() == Term.Form.DENSE
                  ? values.stream()
                      .flatMap(own -> scaled(List.of(own), judged.size()).stream())
                      .toList()
                  : values);
        }
      }
      if (!terms.isEmpty() && contrasts.lengthsDiffer()) {
        terms.add(values(formula, List.of(Feature.CONSTANT), all));
      }
    } else if (reward != null) {
      terms.add(List.of(reward.evaluator().returns(all)));
    }
    // Where clips were judged, a long episode is worth its mean clip, and not their sum.
    double length = judged.stream().mapToInt(Clip::length).average().orElseThrow();
    if (!judged.stream().allMatch(Clip::isWhole)) {
      terms.stream()
          .flatMap(List::stream)
          .forEach(
              values ->
                  IntStream.range(judged.size(), all.size())
                      .forEach(i -> values[i] *= length / all.get(i).length()));
    }
    List<double[]> features =
        terms.stream().flatMap(term -> scaled(term, judged.size()).stream()).toList();
    return new TermValues(
        terms.size(),
        IntStream.range(0, terms.size())
            .flatMap(term -> IntStream.generate(() -> term).limit(terms.get(term).size()))
            .toArray(),
        design(features, 0, judged.size()),
        design(features, judged.size(), all.size()));
  }

  /** Evaluates features as members that each weigh one of them. */
  private static List<double[]> values(
      FormulaReward formula, List<Feature> features, List<Clip> clips) {
    List<double[]> values = new ArrayList<>();
    features.stream()
        .gather(Gatherers.windowFixed(FEATURES_AT_ONCE))
        .forEachOrdered(
            some -> {
              float[][] alone = new float[some.size()][some.size()];
              IntStream.range(0, some.size()).forEach(i -> alone[i][i] = 1);
              double[][] returns =
                  new FormulaReward(formula.spaces(), List.of(), 0, some, alone, 0)
                      .evaluator()
                      .memberReturns(clips);
              IntStream.range(0, some.size())
                  .forEach(
                      i -> values.add(Stream.of(returns).mapToDouble(row -> row[i]).toArray()));
            });
    return values;
  }

  /** Centres features on the first so many clips, and scales them together. */
  private static List<double[]> scaled(List<double[]> features, int judged) {
    List<double[]> centred =
        features.stream()
            .map(
                values -> {
                  double mean = Arrays.stream(values, 0, judged).average().orElseThrow();
                  return DoubleStream.of(values).map(value -> value - mean).toArray();
                })
            .toList();
    double variance =
        centred.stream()
                .flatMapToDouble(values -> Arrays.stream(values, 0, judged))
                .map(value -> value * value)
                .sum()
            / judged;
    return centred.stream()
        .map(
            values ->
                DoubleStream.of(values)
                    .map(value -> variance > 0 ? value / Math.sqrt(variance) : 0)
                    .toArray())
        .toList();
  }

  private static Design design(List<double[]> features, int from, int to) {
    return new Design(
        features.stream().map(values -> floats(Arrays.copyOfRange(values, from, to))).toList(),
        to - from);
  }

  float[] ofClips(double[] weights) {
    return sums(clips, weights);
  }

  float[] ofEpisodes(double[] weights) {
    return sums(episodes, weights);
  }

  private float[] sums(Design design, double[] weights) {
    double[] sums = new double[design.matrix().rows()];
    design.predict(Arrays.copyOf(weights, termOfFeature.length), sums);
    return floats(sums);
  }

  /** The transpose of {@link #ofClips}. */
  double[] byFeature(float[] byClip) {
    return clips.project(
        IntStream.range(0, byClip.length).mapToDouble(clip -> byClip[clip]).toArray());
  }

  private static float[] floats(double[] values) {
    float[] floats = new float[values.length];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = (float) values[i];
    }
    return floats;
  }
}
