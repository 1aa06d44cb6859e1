package dev.preflab.preferences.teachers;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Help;

/** The flaws of a simulated teacher, after B-Pref (Lee et al., 2021). All zero is the oracle. */
public record TeacherSettings(
    @Help(
            "The first clip wins with probability sigmoid(lead / temperature); at 0, the higher return wins.")
        double temperature,
    @Help("The probability that an answer is flipped.") double mistakeRate,
    @Help("Step t of H counts (1 - forgetting)^(H-1-t).") double forgetting,
    @Help("Skips when both returns are at most this share of the mean clip return; 0 never skips.")
        double skipShare,
    @Help("Ties when the returns differ by less than this share of the mean clip return.")
        double equalShare,
    @Help("Whether equal returns always tie, rather than being left to the temperature.")
        boolean tiesEqual) {
  public TeacherSettings {
    require(temperature >= 0, "teacher.temperature must not be negative");
    require(mistakeRate >= 0 && mistakeRate <= 1, "teacher.mistake-rate must be from 0 to 1");
    require(forgetting >= 0 && forgetting <= 1, "teacher.forgetting must be from 0 to 1");
    require(
        skipShare >= 0 && equalShare >= 0,
        "teacher.skip-share and teacher.equal-share must not be negative");
  }
}
