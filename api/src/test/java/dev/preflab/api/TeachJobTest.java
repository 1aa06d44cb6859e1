package dev.preflab.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Progress;
import dev.preflab.core.Settings;
import dev.preflab.core.Threads;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Simulator;
import dev.preflab.rl.Spaces;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.log.LabelExport;
import dev.preflab.session.online.OnlineLearning;
import dev.preflab.session.online.OnlineSpec;
import dev.preflab.storage.SavedModel;
import dev.preflab.storage.datasets.LabelCsv;
import dev.preflab.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class TeachJobTest {
  @TempDir Path folder;

  private static Map<String, String> keys(String... more) {
    Map<String, String> keys =
        new HashMap<>(
            Map.of(
                "task",
                "cartpole",
                "budget",
                "40",
                "steps",
                "16000",
                "teach.rounds",
                "3",
                "teach.evaluation-episodes",
                "5",
                "ppo.epochs",
                "2"));
    for (int i = 0; i < more.length; i += 2) {
      keys.put(more[i], more[i + 1]);
    }
    return keys;
  }

  private TeachResult teach(String name, Map<String, String> keys, Progress progress) {
    return Calls.of(keys)
        .observer(
            new Observer() {
              @Override
              public void progress(String stage, long done, long total) {
                progress.report(stage, done, total);
              }
            })
        .teach(folder.resolve(name));
  }

  private TeachResult teach(String name, Map<String, String> keys) {
    return teach(name, keys, Progress.NONE);
  }

  @Test
  void teachesCartPoleThoughEveryStepPaysTheSame() {
    TeachResult result = teach("run", keys("budget", "100", "steps", "50000", "ppo.epochs", "10"));
    assertThat(result.queries()).isEqualTo(100);
    assertThat(result.policyReturn()).isGreaterThan(150);
    assertThat(result.labelledStepShare()).isBetween(0.05, 100 * 2 * 60 / 50_000.0);
    assertThat(SavedModel.load(folder.resolve("run")).provenance().labels()).isEqualTo(100);
    assertThat(LabelExport.read(folder.resolve("run")).lines()).hasSize(100);
  }

  @ParameterizedTest
  @ValueSource(strings = {"robust", "christiano", "impec"})
  void theResultIsTheSameAfterAStopAndWithOtherThreads(String method) {
    Map<String, String> keys = keys("method", method);
    Threads.run(1, () -> teach("whole", keys));
    Progress stopping =
        (_, done, _) -> {
          if (done > 9000) {
            throw new IllegalStateException("stopped");
          }
        };
    assertThatThrownBy(() -> teach("stopped", keys, stopping)).hasMessage("stopped");
    Threads.run(3, () -> teach("stopped", Map.of()));
    for (String file : List.of("policy.json", "model.json")) {
      assertThat(folder.resolve("stopped").resolve(file))
          .hasSameBinaryContentAs(folder.resolve("whole").resolve(file));
    }
  }

  @Test
  void clipsThatCannotFitInMemoryAreRefusedBeforeAnyWork() {
    var tooMuch =
        keys(
            "task",
            "gym:" + Shared.root().resolve("python/src/test/resources/environments.py") + ":Cinema",
            "budget",
            "100000");
    Shared.python();
    assertThatThrownBy(() -> teach("run", tooMuch)).hasMessageContaining("MB of memory");
    assertThat(folder.resolve("run")).doesNotExist();
  }

  @Test
  void aFinishedRunGoesOnWithMoreLabelsButNotAsAnotherRun() {
    teach("run", keys());
    var first = LabelExport.read(folder.resolve("run")).lines();
    TeachResult more = teach("run", Map.of("budget", "60"));
    assertThat(more.queries()).isEqualTo(60);
    assertThat(more.steps()).isBetween(24_000L, 26_048L);
    assertThat(LabelExport.read(folder.resolve("run")).lines())
        .hasSize(60)
        .startsWith(first.toArray(LabelCsv.Line[]::new));
    assertThatThrownBy(() -> teach("run", Map.of("seed", "1")))
        .hasMessageContaining("seed=0, not 1");
    assertThatThrownBy(() -> teach("run", Map.of("budget", "50")))
        .hasMessageContaining("can only be raised");
  }

  @ParameterizedTest
  @ValueSource(strings = {"baseline", "infogain", "volume-removal", "regression"})
  void otherMethodsAskAboutTheLatestPolicy(String method) {
    var settings = new Settings(keys("task", "pendulum", "method", method));
    try (var learning =
        new OnlineLearning(
            OnlineSpec.resolve(settings, Catalogue.of(settings)), null, Progress.NONE)) {
      assertThat(learning.simulate(Progress.NONE).answers()).isEqualTo(40);
      List<Exchange> answered = learning.session().log().answered();
      ToIntFunction<Clip> episode =
          clip ->
              Integer.parseInt(
                  learning.clips().recorded(clip.episode()).id().replaceFirst("@.*", ""));
      assertThat(Exchange.clipsOf(answered.subList(0, 6)))
          .allMatch(clip -> episode.applyAsInt(clip) < 16);
      assertThat(Exchange.clipsOf(answered.subList(30, 40)))
          .anyMatch(clip -> episode.applyAsInt(clip) > 40);
    }
  }

  /** One place on a line, which pays this much for each unit to the right. */
  private static final class Line implements Simulator {
    private final double pay;
    private float place;

    Line(double pay) {
      this.pay = pay;
    }

    @Override
    public Spaces spaces() {
      return Spaces.of(
          List.of("place"), new ActionSpace.Continuous(List.of("push"), List.of(-1f), List.of(1f)));
    }

    @Override
    public int timeLimit() {
      return 30;
    }

    @Override
    public void reset(RandomGenerator random) {
      place = random.nextFloat(-1, 1);
    }

    @Override
    public double step(float[] actions, int from, RandomGenerator random) {
      double paid = pay * place;
      place += 0.2f * actions[from];
      return paid;
    }

    @Override
    public boolean terminated() {
      return place < -1.5;
    }

    @Override
    public void observe(float[] target, int at) {
      target[at] = place;
    }
  }

  private static Preflab onLine(double pay) {
    return Preflab.withDefaults()
        .task(() -> new Line(pay))
        .set("budget", 20)
        .set("steps", 4000)
        .set("teach.rounds", 3)
        .set("teach.clip-length", 10)
        .set("sac.steps-per-env", 100)
        .set("sac.random-steps", 400)
        .set("sac.actor-width", 16)
        .set("sac.critic-width", 16)
        .set("sac.batch-size", 32);
  }

  @Test
  void theTrueRewardReachesThePolicyOnlyThroughTheAnswers() {
    // Both rewards order the clips alike, so the oracle's answers are the same.
    assertThat(onLine(1).teach(folder.resolve("mild")).policyReturn()).isGreaterThan(60);
    onLine(1024).teach(folder.resolve("harsh"));
    assertThat(folder.resolve("harsh/policy.json"))
        .hasSameBinaryContentAs(folder.resolve("mild/policy.json"));
  }

  @Test
  void theOffPolicyLearnerGoesOnExactlyAfterAStop() {
    Threads.run(1, () -> onLine(1).teach(folder.resolve("whole")));
    Preflab stopping =
        onLine(1)
            .observer(
                new Observer() {
                  @Override
                  public void progress(String stage, long done, long total) {
                    if (done > 2500) {
                      throw new IllegalStateException("stopped");
                    }
                  }
                });
    assertThatThrownBy(() -> stopping.teach(folder.resolve("stopped"))).hasMessage("stopped");
    Threads.run(2, () -> onLine(1).teach(folder.resolve("stopped")));
    assertThat(folder.resolve("stopped/policy.json"))
        .hasSameBinaryContentAs(folder.resolve("whole/policy.json"));
  }

  @Test
  void whereTheGoalIsToEndTheAnswersSaySo() {
    assertThat(
            teach("run", keys("task", "doorway", "budget", "30", "ppo.epochs", "10"))
                .policyReturn())
        .isEqualTo(-5);
    assertThat(Reward.load(folder.resolve("run")).of(new float[] {3}, 1)).isNegative();
  }

  @Test
  void aSimulatedTeacherNeedsAReward() {
    Shared.python();
    String task = "gym:" + Shared.root().resolve("examples/python/puck.py") + ":Puck";
    assertThatThrownBy(() -> teach("run", keys("task", task)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("gave no reward")
        .hasMessageContaining("--teacher human");
  }

  @Test
  void aFolderOfTheFirstVersionStillResumes() throws IOException {
    Path stored = Shared.root().resolve("api/src/test/resources/teach-v1");
    try (Stream<Path> files = Files.walk(stored)) {
      for (Path file : files.toList()) {
        Files.copy(file, folder.resolve("run").resolve(stored.relativize(file)));
      }
    }
    assertThat(teach("run", Map.of("budget", "12")).queries()).isEqualTo(12);
  }
}
