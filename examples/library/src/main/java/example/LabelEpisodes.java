package example;

import dev.preflab.api.Episodes;
import dev.preflab.api.Labelling;
import dev.preflab.api.Preflab;
import dev.preflab.api.Reward;
import dev.preflab.api.Script;
import dev.preflab.preferences.loop.Teacher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Labels logged episodes, audits the reward and exports it, as the guide to episodes does. */
final class LabelEpisodes {
  static void main() throws IOException {
    Path folder = Files.createTempDirectory("labels");
    Path log = folder.resolve("episodes.csv");
    Preflab.withDefaults()
        .task("pendulum")
        .set("steps", 2048)
        .set("dataset.episodes", 20)
        .rollouts(log);
    Teacher you = Script.asTeacher((observation, _) -> observation[0]);
    // begin
    Preflab preflab = Preflab.withDefaults().set("budget", 40);
    Episodes episodes = preflab.read(log);
    try (Labelling labelling = preflab.label(episodes, folder.resolve("reward"))) {
      // For people in a browser: IO.println(labelling.serve().url()); labelling.await();
      for (var question = labelling.ask(); question.isPresent(); question = labelling.ask()) {
        labelling.answer(question.get(), you.answer(question.get()));
      }
    }
    Reward reward = Reward.load(folder.resolve("reward"));
    IO.println(reward.audit());
    preflab.score(reward, List.of(log), folder.resolve("scored.npz"), null, false);
    reward.exportOnnx(folder.resolve("reward.onnx"));
    // end
  }
}
