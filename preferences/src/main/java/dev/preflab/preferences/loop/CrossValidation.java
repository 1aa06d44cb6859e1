package dev.preflab.preferences.loop;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Sampling;
import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.model.RewardModel;
import java.util.List;
import java.util.stream.IntStream;

/** Predicts each preference with a model that did not train on it. */
public final class CrossValidation {
  private CrossValidation() {}

  /** Returns, for each preference, the first clip's lead under the model of the other folds. */
  public static double[] heldOutLeads(Recipe recipe, TrainingSet data, int folds, Seeds seeds) {
    return heldOutLeads(recipe, data, folds, 1, seeds);
  }

  /** The same, with each model trained on only this share of the other folds. */
  public static double[] heldOutLeads(
      Recipe recipe, TrainingSet data, int folds, double share, Seeds seeds) {
    List<Preference> all = data.preferences();
    require(
        folds >= 2 && folds <= all.size(),
        "the folds must number from 2 to the %d labels, not %d".formatted(all.size(), folds));
    int[] rank = Sampling.permutation(all.size(), seeds.random("folds"));
    double[] leads = new double[all.size()];
    IntStream.range(0, folds)
        .parallel()
        .forEach(
            fold -> {
              int[] held =
                  IntStream.range(0, all.size()).filter(i -> rank[i] % folds == fold).toArray();
              List<Preference> rest =
                  IntStream.range(0, all.size())
                      .filter(i -> rank[i] % folds != fold && rank[i] < share * rank.length)
                      .mapToObj(all::get)
                      .toList();
              RewardModel model =
                  recipe.fitAll(
                      recipe.trainer().apply(seeds.child(fold)),
                      new TrainingSet(data.spaces(), rest, data.pool()));
              double[] predicted =
                  model.evaluator().leads(IntStream.of(held).mapToObj(all::get).toList());
              for (int i = 0; i < held.length; i++) {
                leads[held[i]] = predicted[i];
              }
            });
    return leads;
  }
}
