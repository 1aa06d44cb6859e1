package dev.preflab.preferences.loop;

import dev.preflab.core.Progress;
import dev.preflab.core.Sampling;
import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.model.Agreement;
import dev.preflab.preferences.model.RewardModel;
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
   * @param share of each fold's training answers to use
   */
  public static Optional<CrossValidation> of(
      Recipe recipe, TrainingSet data, List<Folds.Fold> folds, double share, Seeds seeds) {
    List<Preference> tested =
        folds.stream().flatMap(fold -> pick(data, fold.tested()).stream()).toList();
    if (tested.size() < LEAST_TESTED) {
      return Optional.empty();
    }
    List<double[]> leads =
        IntStream.range(0, folds.size())
            .parallel()
            .mapToObj(fold -> predict(recipe, data, folds.get(fold), share, seeds.child(fold)))
            .toList();
    return Optional.of(
        new CrossValidation(tested, leads.stream().flatMapToDouble(DoubleStream::of).toArray()));
  }

  private static double[] predict(
      Recipe recipe, TrainingSet data, Folds.Fold fold, double share, Seeds seeds) {
    List<Preference> trained =
        Sampling.atMost(
            (int) Math.ceil(share * fold.trained().length),
            pick(data, fold.trained()),
            seeds.random("share"));
    Trainer trainer = recipe.trainer().apply(seeds);
    RewardModel model =
        trainer.fit(
            new TrainingSet(data.spaces(), trained, data.pool()),
            recipe.pacing().fits(),
            Progress.NONE);
    return trainer.leads(model, pick(data, fold.tested()));
  }

  private static List<Preference> pick(TrainingSet data, int[] answers) {
    return IntStream.of(answers).mapToObj(data.preferences()::get).toList();
  }

  public double accuracy() {
    return Agreement.of(leads, answers).accuracy();
  }
}
