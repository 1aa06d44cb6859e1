package dev.preflab.api;

import dev.preflab.core.Settings;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.preferences.robust.Cut;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.offline.ClipLength;
import dev.preflab.session.policy.PolicySpec;
import dev.preflab.session.reward.EarlierAnswers;
import dev.preflab.video.VideoSettings;

/**
 * All that determines what {@code label} asks. Where it listens is not a setting, so that a file of
 * settings never opens a port to the network.
 */
record LabelSpec(
    VideoSettings video,
    Cut cut,
    String instructions,
    ClipLength clipLength,
    Recipe recipe,
    int budget,
    boolean probes,
    EarlierAnswers earlier,
    GivenFeedback given,
    long seed) {
  private static final int DEFAULT_BUDGET = 100;

  /** A key that no other command stores. */
  static final String VIDEOS = "videos";

  static final String PROBES = "probes";

  /** Reads and checks every key but those of the data. */
  static LabelSpec resolve(Settings settings, Catalogue catalogue) {
    String videos =
        settings.get(VIDEOS, "", "The CSV that says where each episode lies in its video.");
    String instructions = settings.get("instructions", "", "What raters are told to prefer.");
    Recipe recipe = catalogue.recipe(settings);
    int budget = settings.get("budget", DEFAULT_BUDGET, "Questions to ask.");
    // Someone trying the page out need not know that a few questions are too few to choose among.
    if (budget < 1
        || budget >= recipe.pacing().leastBudget()
        || !recipe.name().equals(Methods.DEFAULT)) {
      recipe.checkBudget(budget);
    }
    VideoSettings video = VideoSettings.from(settings);
    return new LabelSpec(
        videos.isEmpty() ? video : video.withManifest(videos),
        Cut.from(settings),
        instructions,
        ClipLength.from(settings),
        recipe,
        budget,
        settings.get(
            PROBES,
            true,
            "Whether up to a quarter of the questions may be about made-up clips, where raters see no video."),
        EarlierAnswers.of(settings),
        GivenFeedback.from(settings),
        PolicySpec.seed(settings));
  }
}
