package dev.preflab.session.online;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.teachers.TeacherPreset;
import dev.preflab.preferences.teachers.TeacherSettings;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.policy.PolicySpec;
import dev.preflab.session.reward.EarlierAnswers;
import org.jspecify.annotations.Nullable;

/**
 * All that determines the questions about a caller's own learner.
 *
 * @param teacher null unless it is simulated
 * @param steps how many the caller means to train for
 */
public record PushedSpec(
    String name,
    TeachSettings teach,
    Recipe recipe,
    @Nullable TeacherSettings teacher,
    int budget,
    long steps,
    EarlierAnswers earlier,
    Seeds seeds) {
  /** A key that no other job stores. */
  public static final String ENVIRONMENT = "environment";

  /** Reads and checks every key. */
  public static PushedSpec resolve(Settings settings, Catalogue catalogue, int usualClipLength) {
    Recipe recipe = catalogue.recipe(settings);
    long steps = settings.get("steps", 200_000L, "Steps over which the questions are spread.");
    require(steps >= 1, "steps must be at least 1");
    var earlier = EarlierAnswers.of(settings);
    int clipLength =
        earlier.source().isEmpty() || settings.isSet("teach.clip-length")
            ? usualClipLength
            : earlier.clipLength();
    return new PushedSpec(
        settings.get(ENVIRONMENT, "environment", "The name of the caller's environment."),
        settings.section("teach", TeachSettings.standard(clipLength, 0.15, 0.2, 1, settings)),
        recipe,
        OnlineSpec.isHuman(settings) ? null : TeacherPreset.resolve(settings, TeacherPreset.ORACLE),
        OnlineSpec.budget(settings, 100),
        steps,
        earlier,
        new Seeds(PolicySpec.seed(settings)));
  }
}
