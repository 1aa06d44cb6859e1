package dev.preflab.python.gym;

import dev.preflab.python.child.Interpreter;
import dev.preflab.python.child.UserCode;
import dev.preflab.rl.Description;
import dev.preflab.tasks.Problem;
import dev.preflab.tasks.Task;
import dev.preflab.tasks.TaskFamily;
import java.util.List;
import java.util.stream.Stream;

/** The tasks named {@code gym:ID}, {@code gym:FILE.py:NAME} and {@code dmc:DOMAIN-TASK}. */
public final class GymTasks implements TaskFamily {
  private static final long STEPS = 1_000_000;

  /** Christiano et al. show 1.5 seconds, which is 15 to 60 steps in their tasks. */
  private static final double CLIP_SECONDS = 1.5;

  private static final int SHORTEST_CLIP = 15;
  private static final int LONGEST_CLIP = 60;
  private static final int UNTIMED_CLIP = 25;

  /** As in the published work on dm_control. */
  private static final int CONTROL_CLIP = 50;

  @Override
  public boolean has(String name) {
    return name.startsWith(Gym.PREFIX) || name.startsWith(Gym.CONTROL);
  }

  @Override
  public Task named(String name) {
    return new Task(
        name,
        "A Gymnasium environment.",
        settings -> {
          var gym = new Gym(name, settings.section("gym", GymSettings.STANDARD));
          Description environment = gym.describe();
          return Problem.of(
              gym.isAtari()
                  ? Problem.Kind.ATARI
                  : environment.spaces().holdsImages()
                      ? Problem.Kind.SCREEN
                      : Problem.Kind.EXTERNAL,
              gym,
              STEPS,
              gym.isAtari()
                  ? UNTIMED_CLIP
                  : name.startsWith(Gym.CONTROL) ? CONTROL_CLIP : clipLength(environment));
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

  @Override
  public List<byte[]> sources(String name) {
    return Stream.concat(
            Interpreter.sources().stream(), Gym.userCode(name).map(UserCode::content).stream())
        .toList();
  }
}
