package dev.preflab.session.offline;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Settings;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.methods.ActiveSettings;
import dev.preflab.preferences.teachers.TeacherPreset;
import dev.preflab.preferences.teachers.TeacherSettings;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.policy.PolicySpec;

/** All that determines one offline run. */
public record RunSpec(
    PolicySpec policy,
    DatasetSettings dataset,
    Recipe recipe,
    TeacherSettings teacher,
    int budget,
    boolean probes,
    boolean trainsPolicy) {
  /** Reads and checks every key of a run. */
  public static RunSpec resolve(Settings settings, Catalogue catalogue) {
    PolicySpec policy = PolicySpec.resolve(settings, catalogue::task);
    if (policy.problem().budget() == 600) {
      settings.prefer(ActiveSettings.PAPER_600);
    }
    Recipe recipe = catalogue.recipe(settings);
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
        settings.get(
            "probes",
            true,
            "Whether, on a grid, robust may also ask about logged steps in new orders."),
        settings.get("train-policy", true, "Whether to train PPO on the learned reward."));
  }
}
