package dev.preflab.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.python.gym.Gym;
import dev.preflab.python.gym.GymSettings;
import dev.preflab.rl.Environment;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.StepMatch;
import dev.preflab.rl.Transition;
import dev.preflab.rl.ppo.Ppo;
import dev.preflab.rl.ppo.PpoSettings;
import dev.preflab.storage.Json;
import dev.preflab.storage.SavedModel;
import dev.preflab.storage.onnx.PolicyOnnx;
import dev.preflab.testing.Shared;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** For drawn Gymnasium spaces, a recording, the simulator and ONNX all agree. */
class DrawnSpacesTest {
  private static final int CASES = Integer.getInteger("preflab.cases", 8);
  private static final Path SCRIPT = Shared.root().resolve("app/src/test/python/drawn_spaces.py");

  @TempDir Path folder;

  private record Played(float[] rewards, float[] policyActions) {}

  @Test
  void aRewardAndAPolicyGiveTheSameValuesEverywhere() throws Exception {
    JsonNode actions = python("record");
    List<Played> played = new ArrayList<>();
    for (int i = 0; i < CASES; i++) {
      played.add(learnAndPlay(i, Shared.floats(actions.get(i))));
    }
    JsonNode exported = python("evaluate");
    for (int i = 0; i < CASES; i++) {
      float[] scored = scores(i);
      assertThat(Arrays.copyOf(scored, 30))
          .as("case %d", i)
          .isNotEqualTo(Arrays.copyOfRange(scored, 30, 60));
      assertThat(played.get(i).rewards).as("case %d", i).containsExactly(scored, within(1e-3f));
      assertThat(Shared.floats(exported.get(i).get("rewards")))
          .as("case %d", i)
          .containsExactly(scored, within(1e-3f));
      assertThat(Shared.floats(exported.get(i).get("actions")))
          .as("case %d", i)
          .containsExactly(played.get(i).policyActions, within(1e-2f));
    }
  }

  private Played learnAndPlay(int i, float[] actions) {
    Printed.in(
            folder,
            "learn @case%1$d-v0 --teacher oracle --budget 9 --clip-length 4 --method baseline --set reward.learning-rate=0.01 --out @reward%1$d --json"
                .formatted(i))
        .json();
    Printed.in(folder, "export @reward%1$d --out @reward%1$d.onnx --json".formatted(i)).json();
    SavedModel saved = SavedModel.load(folder.resolve("reward" + i));
    var gym =
        new Gym(
            "gym:" + SCRIPT + ":Drawn",
            new GymSettings("{\"reverse\": true, \"case\": " + i + "}", 0, 60, 1));
    try (Environment environment = gym.open(1)) {
      Spaces spaces = environment.spaces();
      int width = spaces.actions().width();
      StepMatch match = saved.match("the reward", spaces, "the task");
      var ppo =
          new Ppo(
              new Settings(Map.of("ppo.envs", "1", "ppo.learning-rate", "0.01"))
                  .section("ppo", PpoSettings.STANDARD),
              environment,
              new Seeds(i));
      ppo.learnFrom(match.adapt(saved.model().evaluator()));
      ppo.iterate();
      PolicyOnnx.write(ppo.policy(), folder.resolve("policy" + i + ".onnx"));

      int size = spaces.observationSize();
      float[] seen = new float[actions.length / width * size];
      var outcome = new Transition(1, size);
      environment.reset(new Seeds(0), outcome.observations());
      for (int t = 0; t < actions.length / width; t++) {
        System.arraycopy(outcome.observations(), 0, seen, t * size, size);
        environment.step(Arrays.copyOfRange(actions, t * width, (t + 1) * width), outcome);
      }
      var played = new Played(new float[actions.length / width], new float[actions.length]);
      match
          .adapt(saved.model().evaluator())
          .evaluate(seen, actions, played.rewards.length, played.rewards);
      ppo.policy().mostLikely().act(seen, played.policyActions);
      return played;
    }
  }

  private float[] scores(int i) throws IOException {
    Printed.in(folder, "score @reward%1$d @case%1$d-v0 --out @scores%1$d.csv --json".formatted(i))
        .json();
    List<String> lines = Files.readAllLines(folder.resolve("scores" + i + ".csv"));
    float[] rewards = new float[lines.size() - 1];
    for (int t = 0; t < rewards.length; t++) {
      rewards[t] = Float.parseFloat(lines.get(t + 1).split(",", -1)[2]);
    }
    return rewards;
  }

  private JsonNode python(String call) throws Exception {
    Process process =
        new ProcessBuilder(
                Shared.python(),
                SCRIPT.toString(),
                call,
                folder.toString(),
                Integer.toString(CASES))
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return Json.MAPPER.readTree(folder.resolve("results.json"));
  }
}
