package dev.preflab.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.ObservationBuffer;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.session.reward.StoredReward;
import dev.preflab.storage.datasets.ColumnChoice;
import dev.preflab.storage.writers.DatasetWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** From a dataset of pictures to a reward, its scores and its audit. */
class ImageDataTest {
  private static final int SIDE = 32;

  @TempDir Path folder;

  /** A lamp in one region pays, and one in another only blinks. */
  private static Dataset lamps() {
    var random = new SplittableRandom(0);
    Spaces spaces = Spaces.ofImages(List.of(SIDE, SIDE), new ActionSpace.None());
    List<RecordedEpisode> episodes = new ArrayList<>();
    for (int i = 0; i < 60; i++) {
      ObservationBuffer pictures = ObservationBuffer.of(spaces, 4);
      float[] rewards = new float[4];
      for (int step = 0; step < rewards.length; step++) {
        float[] picture = new float[SIDE * SIDE];
        rewards[step] = random.nextInt(2);
        Arrays.fill(picture, 9 * SIDE + 20, 9 * SIDE + 24, 255 * rewards[step]);
        Arrays.fill(picture, 25 * SIDE + 4, 25 * SIDE + 8, 255 * random.nextInt(2));
        pictures.set(step, picture, 0);
      }
      episodes.add(
          new RecordedEpisode("" + i, new Episode(pictures, Rows.empty(4)), rewards, null));
    }
    return new Dataset(spaces, episodes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"robust", "christiano", "baseline-converged"})
  @Tag("slow")
  void theRewardRanksTheEpisodesAndItsAuditPointsAtTheLamp(String method) {
    Dataset data = lamps();
    Path file = folder.resolve("lamps.npz");
    Path run = folder.resolve("run");
    DatasetWriter.write(data, file);
    assertThat(Inspection.of(List.of(file), ColumnChoice.ALL).observationShape())
        .containsExactly(SIDE, SIDE);
    Calls.of(Map.of("data", file.toString(), "teacher", "oracle", "budget", "80", "method", method))
        .learn(run);

    ScoreResult scored =
        ScoreJob.run(
            Reward.load(run),
            List.of(file),
            folder.resolve("scored.h5"),
            null,
            false,
            Setup.DEFAULTS);
    assertThat(scored.best())
        .allMatch(
            ranked -> data.recorded().get(Integer.parseInt(ranked.episode())).trueReturn() >= 3);
    var audit = StoredReward.load(run).audit().result();
    assertThat(audit.features().getFirst().name()).isEqualTo("rows 8-11, columns 20-23");
    assertThat(audit.features().get(1).reliance()).isLessThan(0.1);
    assertThat(run.resolve("report.html")).content().contains("\"kind\":\"regions\"");
  }
}
