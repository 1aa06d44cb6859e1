package dev.preflab.experiments.label;

import dev.preflab.core.Settings;
import dev.preflab.experiments.catalogue.Catalogue;
import dev.preflab.experiments.learn.ClipLength;
import dev.preflab.experiments.learn.DataPaths;
import dev.preflab.experiments.policy.PolicySpec;
import dev.preflab.preferences.loop.Pacing;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.storage.datasets.ColumnChoice;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * All that determines what {@code label} asks. Where it listens is not a setting, so that a file of
 * settings never opens a port to the network.
 *
 * @param videos the video manifest, if there is one
 */
record LabelSpec(
    DataPaths data,
    ColumnChoice columns,
    @Nullable Path videos,
    String instructions,
    ClipLength clipLength,
    Recipe recipe,
    int budget,
    long seed) {
  private static final int DEFAULT_BUDGET = 100;

  /** Reads and checks every key. */
  static LabelSpec resolve(Settings settings) {
    DataPaths data = DataPaths.from(settings);
    ColumnChoice columns = ColumnChoice.from(settings);
    String videos =
        settings.get("videos", "", "The CSV that says where each episode lies in its video.");
    String instructions = settings.get("instructions", "", "What raters are told to prefer.");
    Recipe recipe =
        Catalogue.of(settings)
            .method(settings.get("method", Methods.DEFAULT, "The method that learns the reward."))
            .recipe(settings);
    int budget = settings.get("budget", DEFAULT_BUDGET, "Questions to ask.");
    if (recipe.name().equals(Methods.DEFAULT) && budget < recipe.pacing().leastBudget()) {
      // Someone trying the page out need not know that a few questions are too few to choose among.
      recipe =
          new Recipe(
              recipe.name(),
              new Pacing(1, 0, recipe.pacing().fits()),
              recipe.strategy(),
              recipe.trainer());
    }
    recipe.checkBudget(budget);
    return new LabelSpec(
        data,
        columns,
        videos.isEmpty() ? null : Path.of(videos),
        instructions,
        ClipLength.from(settings),
        recipe,
        budget,
        PolicySpec.seed(settings));
  }
}
