package dev.preflab.experiments.confounds;

import dev.preflab.core.Sampling;
import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.experiments.audit.Truth;
import dev.preflab.experiments.bench.runs.Outcome;
import dev.preflab.experiments.bench.runs.RunKind;
import dev.preflab.experiments.bench.runs.Trial;
import dev.preflab.experiments.bench.store.Store;
import dev.preflab.experiments.catalogue.Catalogue;
import dev.preflab.experiments.catalogue.Fingerprint;
import dev.preflab.experiments.policy.PolicySpec;
import dev.preflab.nn.Network;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Clips;
import dev.preflab.preferences.loop.EpochSchedule;
import dev.preflab.preferences.loop.Learner;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.preferences.teachers.SimulatedTeacher;
import dev.preflab.preferences.teachers.TeacherPreset;
import dev.preflab.preferences.teachers.TeacherSettings;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import java.util.List;
import java.util.Map;

/**
 * Learns on synthetic data, and scores by the correlation with the true reward once the confound is
 * gone.
 */
public final class ConfoundsKind implements RunKind {
  private static final String CODE =
      Fingerprint.of(
          Fingerprint.ofModules(Network.class, Episode.class, Learner.class),
          Fingerprint.ofPackages(ConfoundsKind.class),
          Fingerprint.ofClasses(Seeds.class, Sampling.class, Truth.class));

  @Override
  public String name() {
    return "confounds";
  }

  @Override
  public Trial resolve(Settings settings, Catalogue catalogue) {
    var problem =
        new Synthetic(
            settings.get("task", Shape.PRODUCT, "The true reward's shape."),
            settings.get(
                "confound", Confound.COPY, "The spurious column: none, copy, lagging or constant."),
            settings.get(
                "width",
                8,
                "Columns in all. Four may be causes, one is the confound, and the rest are noise."));
    Recipe recipe =
        catalogue
            .method(settings.get("method", Methods.DEFAULT, "The method that learns the reward."))
            .recipe(settings);
    int budget = settings.get("budget", 400, "Questions to ask.");
    recipe.checkBudget(budget);
    TeacherSettings teacher = TeacherPreset.resolve(settings, TeacherPreset.ORACLE);
    var seeds = new Seeds(PolicySpec.seed(settings));
    return new Trial() {
      @Override
      public String code() {
        return Fingerprint.of(CODE, catalogue.methodCode(recipe.name()));
      }

      @Override
      public Outcome run(Store store) {
        Dataset training = problem.draw(true, seeds);
        List<Clip> clips = Clips.whole(training.episodes());
        var learner = new Learner(recipe, training.spaces(), clips, budget, seeds.child("learner"));
        RewardModel model =
            EpochSchedule.run(
                learner,
                SimulatedTeacher.of(teacher, training, clips, seeds.child("teacher")),
                _ -> {});
        return Outcome.of(
            List.of(
                new Outcome.Score(
                    "test_correlation", correlation(model, problem.draw(false, seeds)), 1.0)),
            Map.of("training_correlation", correlation(model, training)),
            Map.of());
      }
    };
  }

  private static double correlation(RewardModel model, Dataset dataset) {
    Truth truth = Truth.of(model, Clips.whole(dataset.episodes()), dataset.trueRewards());
    return truth == null ? 0 : truth.correlation();
  }
}
