package dev.preflab.python.gym;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Help;

/** How a Gymnasium environment is made and run, under the keys {@code gym.*}. */
public record GymSettings(
    @Help("The environment's arguments, as a JSON object.") String kwargs,
    @Help(
            "Steps after which an episode is cut off; 0 takes the environment's limit, or 1000 if it has none.")
        int timeLimit,
    @Help("Seconds that the environment may take to answer before it counts as hung.") int timeout,
    @Help("Python processes that share the copies; 0 chooses from the number of threads.")
        int processes) {

  public static final GymSettings STANDARD = new GymSettings("{}", 0, 120, 0);

  public GymSettings {
    require(timeLimit >= 0, "gym.time-limit must not be negative");
    require(timeout >= 1, "gym.timeout must be at least 1");
    require(processes >= 0, "gym.processes must not be negative");
  }
}
