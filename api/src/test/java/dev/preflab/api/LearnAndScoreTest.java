package dev.preflab.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Progress;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import dev.preflab.session.reward.Scorer;
import dev.preflab.storage.SavedModel;
import dev.preflab.storage.datasets.ColumnChoice;
import dev.preflab.storage.datasets.DataFiles;
import dev.preflab.storage.writers.DatasetWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From a user's CSV to a reward, and from the reward to scores. */
class LearnAndScoreTest {
  @TempDir static Path folder;

  private static Path episodes;
  private static Path run;
  private static LearnResult learned;

  /** The reward is x, and 1 more where the light is on. Steps count from 1. */
  @BeforeAll
  static void learn() throws IOException {
    var random = new SplittableRandom(0);
    var text = new StringBuilder("episode,step,x,noise,light,reward\n");
    for (int row = 0; row < 600; row++) {
      double x = random.nextGaussian();
      boolean on = random.nextBoolean();
      text.append(
          "=e%s,%s,%s,%s,%s,%s\n"
              .formatted(
                  row / 5,
                  row % 5 + 1,
                  x,
                  random.nextGaussian(),
                  on ? "on" : "off",
                  x + (on ? 1 : 0)));
    }
    episodes = Files.writeString(folder.resolve("episodes.csv"), text);
    run = folder.resolve("run");
    learned =
        learn(
            run,
            Map.of("teacher", "oracle", "budget", "150", "folds", "2", "data.exclude", "noise"));
  }

  private static LearnResult learn(Path out, Map<String, String> keys) {
    return Calls.of(keys).data(List.of(episodes)).method("baseline-converged").learn(out);
  }

  private static List<String> score(String table) throws IOException {
    Path out = folder.resolve("scored.csv");
    ScoreJob.run(
        Reward.load(run),
        List.of(Files.writeString(folder.resolve("other.csv"), table)),
        out,
        null,
        false,
        Setup.DEFAULTS);
    return Files.readAllLines(out);
  }

  @Test
  void aSimulatedTeacherTeachesTheFilesReward() throws IOException {
    assertThat(learned.labels()).isEqualTo(150);
    assertThat(learned.cvAccuracy()).isGreaterThan(0.8);
    assertThat(SavedModel.load(run).model().spaces().observationNames())
        .containsExactly("x", "light=off", "light=on");
    Path out = folder.resolve("all.csv");
    ScoreResult result =
        ScoreJob.run(Reward.load(run), List.of(episodes), out, null, false, Setup.DEFAULTS);
    assertThat(Files.readAllLines(out))
        .hasSize(601)
        .startsWith("episode,step,reward,uncertainty")
        .element(1)
        .asString()
        .startsWith("'=e0,1,");
    Map<String, Double> truth =
        DataFiles.read(episodes).dataset().recorded().stream()
            .collect(Collectors.toMap(RecordedEpisode::id, RecordedEpisode::trueReturn));
    assertThat(result.best()).allMatch(ranked -> truth.get(ranked.episode()) > 5);
    assertThat(result.worst()).allMatch(ranked -> truth.get(ranked.episode()) < 0);
    assertThat(Files.readAllLines(Path.of(result.ranking()))).hasSize(121);
  }

  @Test
  void columnsAreMatchedByName() throws IOException {
    List<String> plain = score("episode,x,light\na,0.5,on\nb,2,off\n");
    assertThat(score("LIGHT;extra;episode;X\non;?;a;0,5\noff;1;b;2\n")).isEqualTo(plain);
    assertThat(score("episode,x,light\na,0.5,on\n")).isEqualTo(plain.subList(0, 2));
    assertThatThrownBy(() -> score("episode,y,light\na,0.5,on\n"))
        .hasMessageContaining("no column 'x'");
  }

  @Test
  void aConvertedCopyKeepsTheColumnsThatTheRewardLeftOut() {
    Path out = folder.resolve("scored.npz");
    ScoreJob.run(Reward.load(run), List.of(episodes), out, null, false, Setup.DEFAULTS);
    assertThat(Inspection.of(List.of(out), ColumnChoice.ALL).observationSize()).isEqualTo(4);
  }

  @Test
  void arraysWithoutNamesMustHaveTheRewardsWidth() {
    Path arrays = folder.resolve("arrays.npz");
    DatasetWriter.write(DataFiles.read(episodes).dataset(), arrays);
    assertThatThrownBy(
            () ->
                ScoreJob.run(
                    Reward.load(run),
                    List.of(arrays),
                    folder.resolve("x.csv"),
                    null,
                    false,
                    Setup.DEFAULTS))
        .hasMessageContaining("has no column 'x', which the reward needs");
  }

  @Test
  void theInputIsNeverOverwritten() {
    assertThatThrownBy(
            () ->
                ScoreJob.run(
                    Reward.load(run),
                    List.of(episodes),
                    folder.resolve("run/../episodes.csv"),
                    null,
                    false,
                    Setup.DEFAULTS))
        .hasMessageContaining("would change the input");
  }

  @Test
  void labelsComeFromACsvAndBadOnesLeaveNoFolder() throws IOException {
    Path labels =
        Files.writeString(
            folder.resolve("labels.csv"),
            "first_episode,second_episode,choice\n=e0,=e1,first\n=e2,=e3,tie\n=e1,=e3,skip\n");
    assertThat(learn(folder.resolve("labelled"), Map.of("labels", labels.toString())))
        .extracting(LearnResult::labels, LearnResult::ties, LearnResult::skipped)
        .containsExactly(2, 1, 1);
    assertThatThrownBy(
            () ->
                learn(folder.resolve("unused"), Map.of("labels", labels.toString(), "folds", "3")))
        .isInstanceOf(BadInputException.class);
    assertThatThrownBy(() -> learn(folder.resolve("unused"), Map.of()))
        .hasMessageContaining("--teacher oracle");
    assertThat(folder.resolve("unused")).doesNotExist();
  }

  @Test
  void anEpisodeLongerThanATaskScoresAsAWhole() {
    RewardModel model = SavedModel.load(run).model();
    float[] values = new float[3 * 70_000];
    var random = new SplittableRandom(1);
    for (int i = 0; i < values.length; i++) {
      values[i] = random.nextFloat();
    }
    var episode = new Episode(Rows.of(3, values), Rows.empty(70_000));
    var data =
        new Dataset(model.spaces(), List.of(new RecordedEpisode("long", episode, null, null)));
    assertThat(Scorer.score(model, data, Progress.NONE).getFirst().learnedReturn())
        .isCloseTo(model.evaluator().returns(List.of(Clip.whole(episode)))[0], within(1e-3));
  }
}
