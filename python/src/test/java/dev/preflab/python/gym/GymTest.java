package dev.preflab.python.gym;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Seeds;
import dev.preflab.python.child.Interpreter;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Camera;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Environment;
import dev.preflab.rl.Episode;
import dev.preflab.rl.EpisodeRecorder;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Transition;
import dev.preflab.testing.Patience;
import dev.preflab.testing.Shared;
import java.awt.Color;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class GymTest {
  private static final String FILE =
      "gym:" + Shared.root().resolve("python/src/test/resources/environments.py");

  private List<ProcessHandle> before;

  @BeforeEach
  void needPython() {
    before = ProcessHandle.current().children().toList();
    Shared.python();
  }

  @AfterEach
  void noProcessIsLeft() {
    Patience.untilTrue(
        "the end of Python", () -> ProcessHandle.current().children().allMatch(before::contains));
  }

  private static Gym corridor(String fault, int processes) {
    return new Gym(
        FILE + ":Corridor",
        new GymSettings(
            "{\"fault\": \"" + fault + "\"}", 5, fault.equals("hang") ? 1 : 60, processes));
  }

  private static Dataset walkRight(Gym gym, int episodes) {
    return EpisodeRecorder.record(
        gym, (_, actions) -> Arrays.fill(actions, 2), episodes, new Seeds(1));
  }

  @Tag("reference")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "hopper",
        "walker2d",
        "halfcheetah",
        "swimmer",
        "ant",
        "reacher",
        "invertedpendulum",
        "inverteddoublependulum"
      })
  void reproducesTheRecordings(String name) {
    String file = "mujoco/" + name + ".json";
    // Since MuJoCo 3.12, which made the recordings, Ant's physics have changed a little.
    float tolerance = name.equals("ant") ? 2e-2f : 1e-4f;
    JsonNode recording = Shared.referenceJson(file);
    List<JsonNode> episodes = recording.get("episodes").valueStream().toList();
    String kwargs =
        JsonMapper.shared().writeValueAsString(Map.of("path", Shared.reference(file).toString()));
    try (Environment batch =
        new Gym(FILE + ":Recorded", new GymSettings(kwargs, 0, 60, 1)).open(episodes.size())) {
      assertThat(batch.timeLimit()).isEqualTo(recording.get("max_episode_steps").asInt());
      assertThat(((ActionSpace.Continuous) batch.spaces().actions()).high())
          .isEqualTo(recording.get("action_high").valueStream().map(JsonNode::floatValue).toList());
      int size = batch.spaces().observationSize();
      int width = batch.spaces().actions().width();
      var outcome = new Transition(episodes.size(), size);
      float[] actions = new float[episodes.size() * width];
      boolean[] over = new boolean[episodes.size()];
      batch.reset(new Seeds(0), outcome.observations());
      for (int t = 0; t < episodes.getFirst().get("steps").size(); t++) {
        for (int copy = 0; copy < over.length; copy++) {
          System.arraycopy(
              Shared.floats(episodes.get(copy).get("steps").get(t).get("action")),
              0,
              actions,
              copy * width,
              width);
        }
        batch.step(actions, outcome);
        for (int copy = 0; copy < over.length; copy++) {
          // The recording steps on after a termination, where the adapter starts anew.
          if (!over[copy]) {
            JsonNode step = episodes.get(copy).get("steps").get(t);
            over[copy] = step.get("terminated").asBoolean();
            float[] seen = over[copy] ? outcome.finalObservations() : outcome.observations();
            // Actions and observations travel as float32, and the recording is float64.
            assertThat(Arrays.copyOfRange(seen, copy * size, (copy + 1) * size))
                .containsExactly(Shared.floats(step.get("observation")), within(tolerance));
            assertThat((double) outcome.rewards()[copy])
                .isCloseTo(step.get("reward").asDouble(), within((double) tolerance));
            assertThat(outcome.terminated()[copy]).isEqualTo(over[copy]);
          }
        }
      }
    }
  }

  @Test
  void flattensDictsAndGivesTheSameStepsInAnyNumberOfProcesses() {
    Dataset played = walkRight(corridor("", 1), 3);
    assertThat(played.spaces().observationNames())
        .containsExactly("cell=0", "cell=1", "cell=2", "wind.speed_0", "wind.speed_1");
    RecordedEpisode first = played.recorded().getFirst();
    assertThat(first.rewards()).containsExactly(1, 1);
    assertThat(first.terminated()).isTrue();
    assertThat(first.episode().observations().row(1)).startsWith(0, 1, 0);
    assertThat(first.finalObservation()).startsWith(0, 0, 1);
    assertThat(played.keys())
        .doesNotHaveDuplicates()
        .isEqualTo(walkRight(corridor("", 2), 3).keys());
  }

  @Test
  void cutsOffAnEndlessEpisodeAndReadsNoRewardAsZero() {
    RecordedEpisode still =
        EpisodeRecorder.record(
                corridor("", 1), (_, actions) -> Arrays.fill(actions, 1), 1, new Seeds(0))
            .recorded()
            .getFirst();
    assertThat(still.rewards()).containsExactly(0, 0, 0, 0, 0);
    assertThat(still.terminated()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"NextStep", "SameStep", "Disabled", "native"})
  void aVectorGivesWholeEpisodesInEveryAutoresetMode(String mode) {
    var gym = new Gym(FILE + ":poles", new GymSettings("{\"mode\": \"" + mode + "\"}", 9, 60, 0));
    Dataset played =
        EpisodeRecorder.record(gym, (_, actions) -> Arrays.fill(actions, 1), 60, new Seeds(1));
    assertThat(played.recorded()).extracting(RecordedEpisode::terminated).contains(true, false);
    for (RecordedEpisode each : played.recorded()) {
      Rows seen = each.episode().observations();
      // A push to the right adds about 0.195 to the speed, from a start near 0.
      for (int step = 0; step < seen.count(); step++) {
        assertThat(seen.row(step)[1]).isCloseTo(0.195f * step, within(0.07f));
      }
      assertThat(each.finalObservation()[1]).isCloseTo(0.195f * seen.count(), within(0.07f));
      assertThat(each.trueReturn()).isEqualTo(seen.count());
    }
  }

  @Test
  void theEmulatorsOwnVectorRepeatsFromASeed() {
    var gym = new Gym(FILE + ":pongs", GymSettings.STANDARD);
    Dataset played = walkRight(gym, 4);
    assertThat(played.spaces().holdsImages()).isTrue();
    assertThat(played.keys()).isEqualTo(walkRight(gym, 4).keys());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      actions      | the space Sequence(Discrete(2), stack=False) is not supported
      observations | is not supported; use Box, Discrete, MultiDiscrete
      import       | lacks the package 'a_package_that_is_missing'
      nan          | NaN as the observation's wind.speed_0
      raise        | step(): ValueError: the wheel came off
      die          | exit code 3
      hang         | raise gym.timeout
      old          | step() must return (observation, reward, terminated, truncated, info)
      """)
  void namesWhatWentWrong(String fault, String message) {
    assertThatThrownBy(() -> walkRight(corridor(fault, 1), 1))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void namesWhatIsMissing() {
    assertThatThrownBy(() -> new Gym("gym:Hoper-v5", GymSettings.STANDARD).describe())
        .hasMessageContaining("Did you mean: `Hopper`");
    assertThatThrownBy(() -> new Gym("gym:none.py:Env", GymSettings.STANDARD))
        .hasMessage("none.py: no such file");
    assertThatThrownBy(() -> new Gym(FILE, GymSettings.STANDARD))
        .hasMessageContaining("must have the form gym:FILE.py:NAME");
    assertThatThrownBy(() -> new Gym("gym:X", new GymSettings("size=3", 0, 1, 0)))
        .hasMessageContaining("must be a JSON object");
    System.setProperty(Interpreter.PROPERTY, "no-such-python");
    try {
      assertThatThrownBy(() -> corridor("", 1).describe())
          .hasMessageContaining("--python or PREFLAB_PYTHON");
    } finally {
      System.clearProperty(Interpreter.PROPERTY);
    }
  }

  /** Films the second step of the second copy. */
  private static List<byte[]> film(Gym gym) {
    Episode episode = walkRight(gym, 2).recorded().getLast().episode();
    try (var camera = gym.camera().orElseThrow()) {
      return camera.film(
          new Camera.Take(new Seeds(1), 1, new Rows.Floats(new float[] {2, 2}, 0, 2, 1)),
          Rows.of(5, episode.observations().row(1)),
          10);
    }
  }

  @Test
  void filmsTheVeryStepsThatWereTaken() throws IOException {
    List<byte[]> frames = film(corridor("", 1));
    assertThat(frames).hasSize(1);
    var colour = new Color(ImageIO.read(new ByteArrayInputStream(frames.getFirst())).getRGB(8, 8));
    assertThat(new int[] {colour.getRed() / 128, colour.getGreen() / 128, colour.getBlue() / 128})
        .containsExactly(0, 1, 0);
  }

  @Test
  void refusesToFilmWhatItCannotDrawOrReplay() {
    assertThatThrownBy(() -> film(corridor("unseeded", 1)))
        .hasMessageContaining("gave other observations");
    assertThatThrownBy(() -> film(corridor("blind", 1))).hasMessageContaining("no RGB array");
  }

  @Test
  void aTimeLimitMayBeLongerThanTheRegisteredOne() {
    var pendulum = new Gym("gym:Pendulum-v1", new GymSettings("{}", 230, 60, 1));
    assertThat(EpisodeRecorder.record(pendulum, (_, _) -> {}, 1, new Seeds(0)).steps())
        .isEqualTo(230);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ale_py:ALE/Pong-v5", "ale_py:PongNoFrameskip-v4"})
  void aGameIsKnownUnderAnyOfItsIds(String id) {
    var game = new Gym("gym:" + id, GymSettings.STANDARD);
    assertThat(game.isAtari()).isTrue();
    assertThat(game.describe().spaces().observationShape()).containsExactly(4, 84, 84);
  }
}
