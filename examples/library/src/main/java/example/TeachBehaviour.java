package example;

import dev.preflab.api.LearnedPolicy;
import dev.preflab.api.Preflab;
import dev.preflab.api.Script;
import dev.preflab.preferences.loop.Teacher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Teaches a policy in an environment that has no reward, as the guide to simulators does. */
final class TeachBehaviour {
  static void main() throws IOException {
    Path folder = Files.createTempDirectory("teach");
    // begin
    Teacher you = Script.asTeacher((observation, _) -> -Math.abs(observation[0] - 20));
    Preflab preflab =
        Preflab.withDefaults().task(Heater::new).set("budget", 60).set("steps", 30_000);
    preflab.teach(you, folder); // For people in a browser: set("teacher", "human").teach(folder)
    LearnedPolicy policy = LearnedPolicy.load(folder);
    // end
    IO.println(
        "Heats when cold: "
            + (policy.act(15)[0] == 1)
            + ". Heats when warm: "
            + (policy.act(25)[0] == 1)
            + ".");
  }
}
