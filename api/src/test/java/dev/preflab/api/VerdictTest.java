package dev.preflab.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.StepReward;
import dev.preflab.session.policy.PolicySpec;
import dev.preflab.storage.SavedModel;
import dev.preflab.storage.writers.DatasetWriter;
import dev.preflab.tasks.Tasks;
import dev.preflab.tasks.rover.RoverLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Probes, the verdict and what follows from it, on the rover's log. */
@Tag("slow")
class VerdictTest {
  private static final Dataset LOG = RoverLog.draw(200, new Seeds(1));
  private static final int DISTANCE = LOG.spaces().observationNames().indexOf("goal_dist_m");

  @TempDir Path folder;

  private Path written(Dataset data) {
    DatasetWriter.write(data, folder.resolve("rover log.csv"));
    return folder.resolve("rover log.csv");
  }

  private static double jerk(Episode episode, int t) {
    float[] now = episode.actions().row(t);
    float[] before = episode.actions().row(Math.max(0, t - 1));
    return Math.pow(now[0] - before[0], 2) + Math.pow(now[1] - before[1], 2);
  }

  /**
   * Smoothness first, but a rover must get going. Every logged one does, so the log cannot show
   * that.
   */
  private static double worth(Clip clip) {
    Episode episode = clip.episode();
    double gained =
        episode.observations().row(0)[DISTANCE]
            - episode.observations().row(clip.length() - 1)[DISTANCE];
    return -IntStream.range(0, clip.length()).mapToDouble(t -> jerk(episode, t)).sum()
        - (gained < 0.2 ? 100 : 0);
  }

  private static Choice choice(Clip first, Clip second) {
    return worth(first) > worth(second) ? Choice.FIRST : Choice.SECOND;
  }

  private Path randomLabels(int count, BiFunction<Episode, Episode, Choice> teacher)
      throws IOException {
    var random = new SplittableRandom(2);
    var text = new StringBuilder("first_episode,second_episode,choice\n");
    for (int i = 0; i < count; i++) {
      int first = random.nextInt(199);
      int second = random.nextInt(first + 1, 200);
      text.append(
          "%d,%d,%s\n"
              .formatted(
                  first,
                  second,
                  teacher.apply(LOG.episodes().get(first), LOG.episodes().get(second))));
    }
    return Files.writeString(folder.resolve("labels.csv"), text);
  }

  private static double parked(Reward reward) {
    float[][] still =
        Collections.nCopies(80, LOG.episodes().getFirst().observations().row(0))
            .toArray(float[][]::new);
    return sum(reward.ofSteps(still, new float[80][2]));
  }

  private static double sum(float[] values) {
    return IntStream.range(0, values.length).mapToDouble(i -> values[i]).sum();
  }

  @Test
  void aRewardForParkingIsCaughtAndThenMendedByProbes() throws IOException {
    Preflab preflab = Preflab.withDefaults().data(List.of(written(LOG)));
    LearnResult first =
        preflab
            .set(
                "labels",
                randomLabels(80, (one, other) -> choice(Clip.whole(one), Clip.whole(other))))
            .learn(folder.resolve("first"));
    assertThat(first.verdict().verdict()).isEqualTo("ask-more");
    assertThat(first.verdict().reason()).contains("standing still");
    assertThat(first.verdict().nextStep())
        .isEqualTo(
            "preflab label '%s' --from %s --budget 50"
                .formatted(folder.resolve("rover log.csv"), folder.resolve("first")));

    // Every output gives the stored verdict, which needs the answers no more.
    Files.move(folder.resolve("first/evidence.json"), folder.resolve("aside"));
    Reward fooled = Reward.load(folder.resolve("first"));
    assertThat(fooled.exportPython(folder.resolve("reward.py")).verdict())
        .isEqualTo(first.verdict());
    assertThat(folder.resolve("reward.py")).content().contains("VERDICT = \"ask-more\"");
    assertThat(Preflab.json(fooled.audit()))
        .startsWith("{\"verdict\":\"ask-more\"")
        .contains("\"logged_reward_agreement\":0.");
    Files.move(folder.resolve("aside"), folder.resolve("first/evidence.json"));

    Preflab more = preflab.set("from", folder.resolve("first")).set("budget", 50);
    try (Labelling labelling = more.label(folder.resolve("more"))) {
      for (var next = labelling.ask(); next.isPresent(); next = labelling.ask()) {
        labelling.answer(next.get(), choice(next.get().first(), next.get().second()));
      }
      assertThat(labelling.exchanges())
          .filteredOn(exchange -> exchange.question().first().isMadeUp())
          .hasSizeBetween(1, 12);
    }
    Reward mended = Reward.load(folder.resolve("more"));
    Episode liked =
        LOG.episodes().stream()
            .sorted(Comparator.comparingDouble(episode -> -worth(Clip.whole(episode))))
            .toList()
            .get(60);
    assertThat(parked(fooled))
        .isGreaterThan(sum(fooled.saved().model().evaluator().rewards(liked)));
    assertThat(parked(mended)).isLessThan(sum(mended.saved().model().evaluator().rewards(liked)));

    // Made-up clips travel with their values, and are set aside where they lack a column.
    Path exported =
        Files.writeString(
            folder.resolve("exported.csv"), Labels.read(folder.resolve("more")).csv());
    assertThat(preflab.read(folder.resolve("rover log.csv")).readAnswers(exported))
        .hasSize(50)
        .anyMatch(answer -> !answer.isRecorded());
    Files.write(
        folder.resolve("rover log.csv"),
        Files.readAllLines(folder.resolve("rover log.csv")).stream()
            .map(line -> line + (line.startsWith("episode") ? ",added" : "," + line.length()))
            .toList());
    assertThat(preflab.read(folder.resolve("rover log.csv")).readAnswers(exported))
        .hasSizeBetween(38, 49)
        .allMatch(Feedback::isRecorded);
    try (Labelling wider = more.label(folder.resolve("more"))) {
      assertThat(wider.exchanges()).hasSizeBetween(38, 49);
    }
  }

  @Test
  void aFlippedTermIsRepairedFromFewAnswersAndAPolicyGetsTheEnvironmentsOwnReward()
      throws IOException {
    // The rover's own reward charges 0.3 for jerk; this log pays for it.
    Map<Episode, float[]> truth = LOG.trueRewards();
    var flawed =
        new Dataset(
            LOG.spaces(),
            LOG.recorded().stream()
                .map(
                    item -> {
                      float[] rewards = item.rewards().clone();
                      IntStream.range(0, rewards.length)
                          .forEach(t -> rewards[t] += (float) (0.6 * jerk(item.episode(), t)));
                      return new RecordedEpisode(item.id(), item.episode(), rewards, null);
                    })
                .toList());
    Path data = written(flawed);
    Preflab preflab =
        Preflab.withDefaults()
            .data(List.of(data))
            .set(
                "labels",
                randomLabels(
                    30,
                    (one, other) ->
                        sum(truth.get(one)) > sum(truth.get(other))
                            ? Choice.FIRST
                            : Choice.SECOND));
    LearnResult repaired = preflab.set("repair", true).learn(folder.resolve("repaired"));
    assertThat(repaired.formula())
        .containsPattern("\\+[\\d.]+ \\* logged_reward")
        .containsPattern("-[\\d.]+ \\* sum_squares\\(change\\(action_throttle, action_steering");
    assertThat(preflab.learn(folder.resolve("plain")).formula()).doesNotContain("logged_reward");
    ScoreResult scored =
        preflab.score(
            Reward.load(folder.resolve("repaired")),
            List.of(data),
            folder.resolve("scored.csv"),
            null,
            false);
    assertThat(scored.worst())
        .allMatch(
            ranked -> LOG.recorded().get(Integer.parseInt(ranked.episode())).trueReturn() < 0);
    var settings = new Settings(Map.of("task", "rover"));
    StepReward trained =
        Reward.load(folder.resolve("repaired"))
            .forTraining("it", PolicySpec.resolve(settings, Tasks::named), new Observer() {});
    assertThat(trained.shareOfOwn()).isPositive();
  }

  @Test
  void teachingStartsFromAFoldersAnswers() throws IOException {
    Preflab.withDefaults()
        .data(List.of(written(LOG)))
        .set("data.exclude", "wifi_dbm")
        .set("teacher", "oracle")
        .set("budget", 40)
        .wholeEpisodes()
        .learn(folder.resolve("logs"));
    List<String> notices = new ArrayList<>();
    TeachResult taught =
        Preflab.withDefaults()
            .task("rover")
            .set("from", folder.resolve("logs"))
            .set("budget", 8)
            .set("teach.rounds", 2)
            .set("steps", 8000)
            .set("ppo.epochs", 2)
            .observer(
                new Observer() {
                  @Override
                  public void notice(String line) {
                    notices.add(line);
                  }
                })
            .teach(folder.resolve("taught"));
    assertThat(taught.queries()).isEqualTo(8);
    assertThat(SavedModel.load(folder.resolve("taught")).provenance().labels()).isEqualTo(48);
    assertThat(notices).anyMatch(line -> line.contains("say nothing of wifi_dbm"));
  }
}
