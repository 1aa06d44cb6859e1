package dev.preflab.experiments.catalogue;

import dev.preflab.python.child.Interpreter;
import dev.preflab.python.gym.Description;
import dev.preflab.python.gym.Gym;
import dev.preflab.python.gym.GymSettings;
import dev.preflab.rl.ppo.PpoSettings;
import dev.preflab.tasks.Problem;
import dev.preflab.tasks.Task;

/** The tasks named {@code gym:ID} and {@code gym:FILE.py:NAME}. */
final class GymTasks {
  private static final long STEPS = 1_000_000;

  /** Christiano et al. show 1.5 seconds, which is 15 to 60 steps in their tasks. */
  private static final double CLIP_SECONDS = 1.5;

  private static final int SHORTEST_CLIP = 15;
  private static final int LONGEST_CLIP = 60;
  private static final int UNTIMED_CLIP = 25;

  private GymTasks() {}

  static Task named(String name) {
    return new Task(
        name,
        "A Gymnasium environment.",
        settings -> {
          var gym = new Gym(name, settings.section("gym", GymSettings.STANDARD));
          Description environment = gym.describe();
          return Problem.of(
              gym,
              environment.spaces().holdsImages() ? PpoSettings.SCREENS : PpoSettings.STANDARD,
              STEPS,
              gym.isAtari() ? UNTIMED_CLIP : clipLength(environment));
        });
  }

  private static int clipLength(Description environment) {
    double rate = environment.stepsPerSecond();
    int steps =
        rate > 0
            ? Math.clamp(Math.round(CLIP_SECONDS * rate), SHORTEST_CLIP, LONGEST_CLIP)
            : UNTIMED_CLIP;
    return Math.min(steps, environment.timeLimit());
  }

  /** Returns the fingerprint of the adapter, and of the user's file if there is one. */
  static String code(String name) {
    return Fingerprint.of(
        Fingerprint.ofPackages(Gym.class),
        Fingerprint.of(Interpreter.source("environments")),
        Fingerprint.of(Interpreter.source("atari")),
        Gym.userCode(name).map(code -> Fingerprint.of(code.content())).orElse(""));
  }
}
