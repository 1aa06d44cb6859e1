package dev.preflab.preferences.audit;

import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.BradleyTerry;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.CrossValidation;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.Agreement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How the method predicts answers that it did not train on.
 *
 * @param decisive the answers that are not ties, on which accuracy and calibration are measured
 * @param accuracyWithHalf the same accuracy when trained on half as many answers
 * @param contradictions answers that the rest predict confidently the other way, surest first
 */
public record HeldOut(
    int decisive,
    double accuracy,
    double accuracyWithHalf,
    List<Bin> calibration,
    List<Preference> contradictions) {
  private static final int FOLDS = 4;
  private static final int LEAST_ANSWERS = 2 * FOLDS;
  private static final double[] CONFIDENCE_EDGES = {0.5, 0.65, 0.8, 0.95, Double.POSITIVE_INFINITY};
  private static final double CONTRADICTING_CONFIDENCE = 0.95;

  /** Pairs predicted with about the same confidence, and how often that prediction was right. */
  public record Bin(int pairs, double confidence, double accuracy) {}

  static @Nullable HeldOut of(Recipe recipe, TrainingSet data, Seeds seeds) {
    List<Preference> answers = data.preferences();
    if (answers.size() < LEAST_ANSWERS || answers.stream().allMatch(Preference::isTie)) {
      return null;
    }
    double[] leads = CrossValidation.heldOutLeads(recipe, data, FOLDS, 1, seeds);
    double[] withHalf = CrossValidation.heldOutLeads(recipe, data, FOLDS, 0.5, seeds);
    // Positive where the prediction agrees with the answer.
    double[] support =
        IntStream.range(0, leads.length)
            .mapToDouble(i -> leads[i] * (2 * answers.get(i).target() - 1))
            .toArray();
    int[] decisive =
        IntStream.range(0, leads.length).filter(i -> !answers.get(i).isTie()).toArray();
    List<Preference> contradictions =
        IntStream.of(decisive)
            .filter(i -> BradleyTerry.probability(-support[i]) > CONTRADICTING_CONFIDENCE)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> support[i]))
            .map(answers::get)
            .toList();
    return new HeldOut(
        decisive.length,
        Agreement.of(leads, answers).accuracy(),
        Agreement.of(withHalf, answers).accuracy(),
        calibration(IntStream.of(decisive).mapToDouble(i -> support[i]).toArray()),
        contradictions);
  }

  private static List<Bin> calibration(double[] support) {
    List<Bin> bins = new ArrayList<>();
    for (int bin = 1; bin < CONFIDENCE_EDGES.length; bin++) {
      double low = CONFIDENCE_EDGES[bin - 1];
      double high = CONFIDENCE_EDGES[bin];
      double[] inside =
          DoubleStream.of(support)
              .filter(lead -> confidence(lead) >= low && confidence(lead) < high)
              .toArray();
      if (inside.length > 0) {
        bins.add(
            new Bin(
                inside.length,
                DoubleStream.of(inside).map(HeldOut::confidence).sum() / inside.length,
                DoubleStream.of(inside).map(lead -> (1 + Math.signum(lead)) / 2).sum()
                    / inside.length));
      }
    }
    return bins;
  }

  private static double confidence(double lead) {
    return BradleyTerry.probability(Math.abs(lead));
  }

  /** Returns the mean gap between confidence and accuracy: the expected calibration error. */
  public double calibrationError() {
    return calibration.stream()
            .mapToDouble(bin -> bin.pairs * Math.abs(bin.confidence - bin.accuracy))
            .sum()
        / decisive;
  }

  /** Says whether the second half of the answers added at least two points of accuracy. */
  public boolean stillImproving() {
    return accuracy - accuracyWithHalf >= 0.02;
  }

  /** Says whether the accuracy is above a half by more than chance allows, at the 1% level. */
  boolean beatsChance() {
    return (2 * accuracy - 1) * Math.sqrt(decisive) > 2.33;
  }
}
