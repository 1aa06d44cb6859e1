package example;

import dev.preflab.api.Episodes;
import dev.preflab.api.Preflab;
import dev.preflab.api.Reward;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Learns a reward from arrays and from answers that exist already. */
final class FromArrays {
  private static final Random RANDOM = new Random(0);

  static void main() throws IOException {
    Path folder = Files.createTempDirectory("reward");
    // begin
    var episodes = Episodes.withColumns("height", "speed");
    List<Preference> answers = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      float[][] one = flight(); // [step][column]
      float[][] other = flight();
      Clip first = episodes.add(one);
      answers.add(new Preference(first, episodes.add(other), isHigher(one, other) ? 1 : 0));
    }
    Reward reward = Preflab.withDefaults().learn(episodes, answers);
    double gain = reward.of(new float[] {0.9f, 0.5f}) - reward.of(new float[] {0.1f, 0.5f});
    reward.save(folder); // For preflab audit, score and export.
    // end
    IO.println((gain > 0 ? "Higher" : "Lower") + " is better, says the reward in " + folder);
  }

  private static float[][] flight() {
    float[][] steps = new float[10][];
    Arrays.setAll(steps, _ -> new float[] {RANDOM.nextFloat(), RANDOM.nextFloat()});
    return steps;
  }

  /** Stands in for a person. */
  private static boolean isHigher(float[][] one, float[][] other) {
    return Arrays.stream(one).mapToDouble(step -> step[0]).sum()
        > Arrays.stream(other).mapToDouble(step -> step[0]).sum();
  }
}
