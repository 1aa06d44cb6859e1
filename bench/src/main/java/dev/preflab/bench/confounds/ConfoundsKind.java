package dev.preflab.bench.confounds;

import dev.preflab.bench.runs.Outcome;
import dev.preflab.bench.runs.RunKind;
import dev.preflab.bench.runs.Trial;
import dev.preflab.bench.store.Store;
import dev.preflab.core.Progress;
import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Clips;
import dev.preflab.preferences.loop.Question;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.loop.Teacher;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.preferences.teachers.SimulatedTeacher;
import dev.preflab.preferences.teachers.TeacherPreset;
import dev.preflab.preferences.teachers.TeacherSettings;
import dev.preflab.rl.Dataset;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.offline.OfflineLearning;
import dev.preflab.session.policy.PolicySpec;
import dev.preflab.session.reward.Truth;
import dev.preflab.session.source.DatasetClips;
import java.util.List;
import java.util.Map;

/**
 * Learns on synthetic data, and scores by the correlation with the true reward once the confound is
 * gone.
 */
public final class ConfoundsKind implements RunKind {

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
                "confound",
                Confound.COPY,
                "The spurious column: none, copy, lagging, constant or drifting."),
            settings.get(
                "width",
                8,
                "Columns in all. Four may be causes, one is the confound, and the rest are noise."));
    Recipe recipe = catalogue.recipe(settings);
    int budget = settings.get("budget", 400, "Questions to ask.");
    recipe.checkBudget(budget);
    TeacherSettings teacher = TeacherPreset.resolve(settings, TeacherPreset.ORACLE);
    boolean reasons =
        settings.get(
            "reasons",
            false,
            "Whether the teacher also names the column that decided each answer.");
    var seeds = new Seeds(PolicySpec.seed(settings));
    return new Trial() {
      @Override
      public String code() {
        return catalogue.methodCode(recipe.name());
      }

      @Override
      public Outcome run(Store store) {
        Dataset training = problem.draw(true, seeds);
        List<Clip> clips = Clips.whole(training.episodes());
        Teacher silent = SimulatedTeacher.of(teacher, training, clips, seeds.child("teacher"));
        Teacher explaining =
            new Teacher() {
              @Override
              public Choice answer(Question question) {
                return silent.answer(question);
              }

              @Override
              public String because(Question question) {
                return problem.decisive(question.first(), question.second(), seeds);
              }
            };
        RewardModel model =
            OfflineLearning.learn(
                    recipe,
                    new DatasetClips(name(), training, clips),
                    reasons ? explaining : silent,
                    budget,
                    seeds,
                    Progress.NONE,
                    _ -> {})
                .finalReward()
                .model();
        return Outcome.of(
            List.of(
                new Outcome.Score(
                    "test_correlation", correlation(model, problem.draw(false, seeds)), 1.0)),
            Map.of(
                "training_correlation",
                correlation(model, training),
                "sees_time",
                model.evaluator().seesTime() ? 1.0 : 0.0),
            Map.of());
      }
    };
  }

  private static double correlation(RewardModel model, Dataset dataset) {
    Truth truth = Truth.of(model, Clips.whole(dataset.episodes()), dataset.trueRewards());
    return truth == null ? 0 : truth.correlation();
  }
}
