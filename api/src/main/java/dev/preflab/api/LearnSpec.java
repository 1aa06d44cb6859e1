package dev.preflab.api;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.robust.Cut;
import dev.preflab.preferences.teachers.TeacherPreset;
import dev.preflab.preferences.teachers.TeacherSettings;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.folder.DataPaths;
import dev.preflab.session.offline.ClipLength;
import dev.preflab.session.policy.PolicySpec;
import dev.preflab.storage.datasets.ColumnChoice;
import dev.preflab.video.VideoSettings;
import org.jspecify.annotations.Nullable;

/**
 * All that determines one run of {@code learn}.
 *
 * @param teacher the simulated teacher, if there is one; the budget is its number of questions
 * @param folds for cross-validation, or 0 for none
 */
record LearnSpec(
    DataPaths data,
    ColumnChoice columns,
    VideoSettings video,
    Cut cut,
    GivenFeedback given,
    @Nullable TeacherSettings teacher,
    int budget,
    ClipLength clipLength,
    int folds,
    Recipe recipe,
    long seed) {
  static final int DEFAULT_BUDGET = 100;

  /** Reads and checks every key. */
  static LearnSpec resolve(Settings settings, Catalogue catalogue) {
    DataPaths data = DataPaths.from(settings);
    ColumnChoice columns = ColumnChoice.from(settings);
    GivenFeedback given = GivenFeedback.from(settings);
    boolean simulated = settings.isSet("teacher") || settings.isSet("budget");
    require(
        given.labels().isEmpty() || !simulated,
        "--labels gives the answers, so it cannot go with --teacher or --budget");
    Recipe recipe = catalogue.recipe(settings);
    int budget = simulated ? settings.get("budget", DEFAULT_BUDGET, "Questions to ask.") : 0;
    if (simulated) {
      recipe.checkBudget(budget);
    }
    int folds = settings.get("folds", 0, "Folds of cross-validation; 0 for none.");
    require(folds == 0 || folds >= 2, "--folds must be at least 2");
    return new LearnSpec(
        data,
        columns,
        VideoSettings.from(settings),
        Cut.from(settings),
        given,
        simulated ? TeacherPreset.resolve(settings, TeacherPreset.PAPER) : null,
        budget,
        ClipLength.from(settings),
        folds,
        recipe,
        PolicySpec.seed(settings));
  }

  String dataName() {
    return data.name();
  }

  Seeds seeds() {
    return new Seeds(seed);
  }
}
