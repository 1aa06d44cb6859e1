package example;

import dev.preflab.api.Episodes;
import dev.preflab.api.LearnedPolicy;
import dev.preflab.api.Preflab;
import dev.preflab.api.Reward;
import dev.preflab.api.Script;
import dev.preflab.preferences.loop.Teacher;

/** Trains a policy in an environment that has no reward. */
final class OwnEnvironment {
  static void main() {
    // begin
    Preflab preflab = Preflab.withDefaults().seed(1);
    Episodes tries = preflab.record(Heater::new, 200);
    Teacher teacher = Script.asTeacher((observation, _) -> -Math.abs(observation[0] - 20));
    Reward reward = preflab.learn(tries, teacher, 100);
    LearnedPolicy policy = preflab.train(Heater::new, reward, 30_000);
    boolean heatsWhenCold = policy.act(15)[0] == 1;
    boolean heatsWhenWarm = policy.act(25)[0] == 1;
    // end
    IO.println("Heats when cold: " + heatsWhenCold + ". Heats when warm: " + heatsWhenWarm + ".");
  }
}
