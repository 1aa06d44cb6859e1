package dev.preflab.preferences.audit;

import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.BradleyTerry;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.CrossValidation;
import dev.preflab.preferences.loop.Folds;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.loop.TrainingSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How the method predicts answers about episodes that it did not train on.
 *
 * @param decisive the answers that were tested, none of them ties
 * @param independent how many of them count as separate trials: no more than there are episodes
 * @param contradictions answers that the rest predict confidently the other way, surest first
 */
public record HeldOut(
    int decisive,
    int independent,
    double accuracy,
    List<Bin> calibration,
    List<Preference> contradictions) {
  private static final int FOLDS = 4;
  private static final int ENOUGH = 100;
  private static final int ENOUGH_IMAGES = 30;
  private static final double[] CONFIDENCE_EDGES = {0.5, 0.65, 0.8, 0.95, Double.POSITIVE_INFINITY};
  private static final double CONTRADICTING_CONFIDENCE = 0.95;

  /** Pairs predicted with about the same confidence, and how often that prediction was right. */
  public record Bin(int pairs, double confidence, double accuracy) {}

  /** One prediction, with the probability that its answer gives to the predicted side. */
  private record Trial(Preference answer, double confidence, double right) {
    static Trial of(Preference answer, double lead) {
      return new Trial(
          answer,
          BradleyTerry.probability(Math.abs(lead)),
          0.5 + Math.signum(lead) * (answer.target() - 0.5));
    }
  }

  static @Nullable HeldOut of(Recipe recipe, TrainingSet given, Seeds seeds) {
    TrainingSet data = Folds.divisible(given);
    boolean images = data.spaces().holdsImages();
    var split = new Folds(data.feedback());
    List<Folds.Fold> folds =
        split.draw(FOLDS, images ? ENOUGH_IMAGES : ENOUGH, seeds.random("folds"));
    CrossValidation full = CrossValidation.of(recipe, data, folds, true, seeds).orElse(null);
    if (full == null) {
      return null;
    }
    List<Trial> trials =
        IntStream.range(0, full.leads().length)
            .mapToObj(i -> Trial.of(full.answers().get(i), full.leads()[i]))
            .toList();
    return new HeldOut(
        trials.size(),
        Math.min(trials.size(), split.units()),
        full.accuracy(),
        calibration(trials),
        trials.stream()
            .filter(trial -> trial.right < 0.5 && trial.confidence > CONTRADICTING_CONFIDENCE)
            .sorted(Comparator.comparingDouble(Trial::confidence).reversed())
            .map(Trial::answer)
            .toList());
  }

  private static List<Bin> calibration(List<Trial> trials) {
    List<Bin> bins = new ArrayList<>();
    for (int bin = 1; bin < CONFIDENCE_EDGES.length; bin++) {
      double low = CONFIDENCE_EDGES[bin - 1];
      double high = CONFIDENCE_EDGES[bin];
      List<Trial> inside =
          trials.stream()
              .filter(trial -> trial.confidence >= low && trial.confidence < high)
              .toList();
      if (!inside.isEmpty()) {
        bins.add(
            new Bin(
                inside.size(),
                inside.stream().mapToDouble(Trial::confidence).sum() / inside.size(),
                inside.stream().mapToDouble(Trial::right).sum() / inside.size()));
      }
    }
    return bins;
  }

  /** Returns the mean gap between confidence and accuracy: the expected calibration error. */
  public double calibrationError() {
    return calibration.stream()
            .mapToDouble(bin -> bin.pairs * Math.abs(bin.confidence - bin.accuracy))
            .sum()
        / decisive;
  }

  /** Says whether the accuracy is above a half by more than chance allows, at the 1% level. */
  boolean beatsChance() {
    return (2 * accuracy - 1) * Math.sqrt(independent) > 2.33;
  }

  /** Says whether episodes recur so often that a good fit may only have learned them by heart. */
  boolean mayMemorise() {
    return independent < decisive;
  }
}
