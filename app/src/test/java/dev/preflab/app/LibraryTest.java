package dev.preflab.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.api.Episodes;
import dev.preflab.api.Preflab;
import dev.preflab.api.Reward;
import dev.preflab.api.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibraryTest {
  @TempDir Path folder;

  @Test
  @Tag("slow")
  void aSavedRewardIsTheOneThatLearnGivesAndCanBeAudited() throws IOException {
    var random = new SplittableRandom(0);
    var episodes = Episodes.withColumns("height", "noise");
    var csv = new StringBuilder("episode,reward,height,noise\n");
    for (int episode = 0; episode < 40; episode++) {
      float[][] steps = new float[5][];
      for (int t = 0; t < steps.length; t++) {
        steps[t] = new float[] {random.nextFloat(), random.nextFloat()};
        csv.append("%d,%2$s,%2$s,%3$s\n".formatted(episode, steps[t][0], steps[t][1]));
      }
      episodes.add(steps);
    }
    Files.writeString(folder.resolve("episodes.csv"), csv);
    Printed.in(
            folder, "learn @episodes.csv --teacher oracle --budget 30 --seed 5 --out @cli --json")
        .json();

    Reward reward =
        Preflab.withDefaults().seed(5).learn(episodes, Script.asTeacher((step, _) -> step[0]), 30);
    float[][] steps = {{0.1f, 0.7f}, {0.8f, 0.2f}};
    assertThat(reward.ofSteps(steps)).isEqualTo(Reward.load(folder.resolve("cli")).ofSteps(steps));

    reward.save(folder.resolve("api"));
    assertThat(Printed.in(folder, "audit @api --json").json().at("/features/0/name").asString())
        .isEqualTo("height");
  }
}
