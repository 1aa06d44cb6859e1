package dev.preflab.experiments.offline;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Settings;
import dev.preflab.experiments.catalogue.Catalogue;
import dev.preflab.experiments.policy.PolicySpec;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.methods.Method;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.preferences.methods.PaperMethods;
import dev.preflab.preferences.teachers.TeacherPreset;
import dev.preflab.preferences.teachers.TeacherSettings;
import dev.preflab.tasks.Task;
import java.util.function.Function;

/** All that determines one offline run. */
public record RunSpec(
    PolicySpec policy,
    DatasetSettings dataset,
    Recipe recipe,
    TeacherSettings teacher,
    int budget,
    boolean trainsPolicy) {
  /** Reads and checks every key of a run. */
  public static RunSpec resolve(Settings settings) {
    Catalogue catalogue = Catalogue.of(settings);
    return resolve(settings, catalogue::task, catalogue::method);
  }

  /** The same, with other sources of tasks and methods. */
  public static RunSpec resolve(
      Settings settings, Function<String, Task> tasks, Function<String, Method> methods) {
    PolicySpec policy = PolicySpec.resolve(settings, tasks);
    settings.suggest(PaperMethods.RANDOM_SHARE, policy.problem().randomShare());
    Recipe recipe =
        methods
            .apply(settings.get("method", Methods.DEFAULT, "The method that learns the reward."))
            .recipe(settings);
    int budget = settings.get("budget", policy.problem().budget(), "Questions to ask.");
    recipe.checkBudget(budget);
    DatasetSettings dataset = settings.section("dataset", DatasetSettings.STANDARD);
    require(dataset.episodes() >= 2, "a comparison needs dataset.episodes of at least 2");
    return new RunSpec(
        policy,
        dataset,
        recipe,
        TeacherPreset.resolve(settings, TeacherPreset.PAPER),
        budget,
        settings.get("train-policy", true, "Whether to train PPO on the learned reward."));
  }
}
