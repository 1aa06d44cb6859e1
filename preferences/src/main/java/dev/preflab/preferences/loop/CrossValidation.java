package dev.preflab.preferences.loop;

import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Comparisons;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.model.Agreement;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Answers, each predicted by a model that saw none of its episodes.
 *
 * @param leads for each answer, the first clip's predicted lead
 */
public record CrossValidation(List<Preference> answers, double[] leads) {
  /** A share of fewer answers than this says nothing. */
  private static final int LEAST_TESTED = 10;

  /**
   * Trains the method afresh for each fold, unless too few answers can be tested.
   *
   * @param roughly whether quicker and slightly worse fits will do
   */
  public static Optional<CrossValidation> of(
      Recipe recipe, TrainingSet data, List<Folds.Fold> folds, boolean roughly, Seeds seeds) {
    List<Preference> tested = folds.stream().flatMap(fold -> tested(data, fold).stream()).toList();
    if (tested.size() < LEAST_TESTED) {
      return Optional.empty();
    }
    List<double[]> leads =
        IntStream.range(0, folds.size())
            .parallel()
            .mapToObj(fold -> predict(recipe, data, folds.get(fold), roughly, seeds.child(fold)))
            .toList();
    return Optional.of(
        new CrossValidation(tested, leads.stream().flatMapToDouble(DoubleStream::of).toArray()));
  }

  private static double[] predict(
      Recipe recipe, TrainingSet data, Folds.Fold fold, boolean roughly, Seeds seeds) {
    List<Preference> tested = tested(data, fold);
    return tested.isEmpty()
        ? new double[0]
        : recipe
            .trainer()
            .apply(seeds)
            .predict(
                data.with(pick(data, fold.trained())), recipe.pacing().fits(), roughly, tested);
  }

  private static List<Preference> tested(TrainingSet data, Folds.Fold fold) {
    return Comparisons.of(pick(data, fold.tested())).stream()
        .filter(pair -> !pair.isTie())
        .toList();
  }

  private static List<Feedback> pick(TrainingSet data, int[] answers) {
    return IntStream.of(answers).mapToObj(data.feedback()::get).toList();
  }

  public double accuracy() {
    return Agreement.of(leads, answers).accuracy();
  }
}
