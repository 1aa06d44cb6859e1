package dev.preflab.preferences.teachers;

import dev.preflab.core.Settings;

/** The simulated teachers that users name. */
public enum TeacherPreset {
  PAPER("sigmoid(lead / 0.1); equal returns tie.", new TeacherSettings(0.1, 0, 0, 0, 0, true)),
  ORACLE("The higher return wins; equal returns tie.", new TeacherSettings(0, 0, 0, 0, 0, true)),
  NOISY("sigmoid(lead).", new TeacherSettings(1, 0, 0, 0, 0, false)),
  MISTAKE("The oracle, flipped with probability 0.1.", new TeacherSettings(0, 0.1, 0, 0, 0, true)),
  MYOPIC("Step t of H counts 0.9^(H-1-t).", new TeacherSettings(0, 0, 0.1, 0, 0, true)),
  SKIP(
      "Skips when both returns are at most a tenth of the mean.",
      new TeacherSettings(0, 0, 0, 0.1, 0, true)),
  EQUAL(
      "Ties when the returns differ by less than a tenth of the mean.",
      new TeacherSettings(0, 0, 0, 0, 0.1, true));

  private final String description;

  @SuppressWarnings("ImmutableEnumChecker") // A record of primitives.
  private final TeacherSettings defaults;

  TeacherPreset(String description, TeacherSettings defaults) {
    this.description = description;
    this.defaults = defaults;
  }

  /** Reads the key {@code teacher}, and the keys under it. */
  public static TeacherSettings resolve(Settings settings, TeacherPreset standard) {
    return settings.section(
        "teacher", settings.get("teacher", standard, "The simulated teacher.").defaults);
  }

  public String description() {
    return description;
  }

  public TeacherSettings defaults() {
    return defaults;
  }
}
