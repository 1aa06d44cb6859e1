package dev.preflab.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Progress;
import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.methods.Method;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.preferences.model.Agreement;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.preferences.teachers.SimulatedTeacher;
import dev.preflab.preferences.teachers.TeacherPreset;
import dev.preflab.python.method.PythonMethod;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.session.Session;
import dev.preflab.session.offline.OfflineLearning;
import dev.preflab.session.source.DatasetClips;
import dev.preflab.testing.Shared;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PythonMethodTest {
  private static final String FILE =
      "py:" + Shared.root().resolve("python/src/test/resources/methods.py") + ":";
  private static final Spaces SPACES = Spaces.of(List.of("x", "y"), ActionSpace.Discrete.of(2));

  private final Map<Episode, float[]> rewards = new HashMap<>();
  private final List<Map.Entry<RewardModel, double[]>> fits = new ArrayList<>();
  private final List<Clip> pool = new ArrayList<>();

  /** The true reward is x, plus 1 for the second action. */
  @BeforeEach
  void drawClips() {
    Shared.python();
    var random = new SplittableRandom(0);
    for (int clip = 0; clip < 40; clip++) {
      float[] seen = {
        random.nextFloat(), random.nextFloat(), random.nextFloat(), random.nextFloat()
      };
      float[] taken = {random.nextInt(2), random.nextInt(2)};
      var episode = new Episode(Rows.of(2, seen), Rows.of(1, taken));
      rewards.put(episode, new float[] {seen[0] + taken[0], seen[2] + taken[1]});
      pool.add(Clip.whole(episode));
    }
  }

  private Session teach(Method method, Map<String, String> keys) {
    var data =
        new Dataset(
            SPACES,
            pool.stream()
                .map(clip -> new RecordedEpisode("", clip.episode(), null, null))
                .toList());
    return OfflineLearning.learn(
        method.recipe(new Settings(keys)),
        new DatasetClips("", data, pool),
        new SimulatedTeacher(TeacherPreset.ORACLE.defaults(), rewards::get, new Seeds(4)),
        60,
        new Seeds(3),
        Progress.NONE,
        fitted -> fits.add(Map.entry(fitted.model().orElseThrow(), returns(fitted))));
  }

  private double[] returns(Session session) {
    return session.model().orElseThrow().evaluator().returns(pool);
  }

  @ParameterizedTest
  @ValueSource(strings = {"robust", "infogain"})
  void theSamePairsGiveTheSameRewardAsABuiltInMethod(String name) {
    Session builtIn = teach(Methods.named(name), Map.of());
    List<List<Integer>> pairs =
        builtIn.log().exchanges().stream()
            .map(Exchange::question)
            .map(
                question ->
                    List.of(pool.indexOf(question.first()), pool.indexOf(question.second())))
            .toList();
    Session python =
        teach(
            new PythonMethod().named(FILE + "Replay"),
            Map.of("py.base", name, "py.kwargs", "{\"pairs\": " + pairs + "}"));
    assertThat(python.trainingSet().preferences()).isEqualTo(builtIn.trainingSet().preferences());
    assertThat(returns(python)).isEqualTo(returns(builtIn));
  }

  @Test
  void aRewardInPythonLearnsRepeatablyAndSavesItself(@TempDir Path folder) {
    Session session = teach(new PythonMethod().named(FILE + "Linear"), Map.of());
    RewardModel model = session.model().orElseThrow();
    assertThat(Agreement.of(model, session.trainingSet().preferences()).accuracy())
        .isGreaterThan(0.85);
    float[] paid = new float[2];
    model.evaluator().evaluate(new float[4], new float[] {0, 1}, 2, paid);
    assertThat(paid[1]).isGreaterThan(paid[0]);
    assertThat(returns(teach(new PythonMethod().named(FILE + "Linear"), Map.of())))
        .isEqualTo(returns(session));
    assertThat(fits.getFirst().getKey().evaluator().returns(pool))
        .isEqualTo(fits.getFirst().getValue())
        .isNotEqualTo(returns(session));
    ((RewardModel.External) model).save(folder);
    assertThat(folder.resolve("weights.npy")).exists();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      raise    | Faulty.fit(): KeyError: 'lost'
      nan      | reward() returned NaN
      shape    | reward() returned the shape (3,) for 2 steps
      range    | Faulty.propose(): the pair (0, 40) is out of range
      budget   | Faulty.propose(): it asked past the budget
      itself   | compares a clip with itself
      fraction | not two positions
      """)
  void namesTheCallThatWentWrong(String fault, String message) {
    assertThatThrownBy(
            () ->
                teach(
                    new PythonMethod().named(FILE + "Faulty"),
                    Map.of("py.kwargs", "{\"fault\": \"" + fault + "\"}")))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void refusesAClassThatCouldDoNothing() {
    assertThatThrownBy(() -> teach(new PythonMethod().named(FILE + "Idle"), Map.of()))
        .hasMessageContaining("needs propose(data, count)");
    assertThatThrownBy(() -> teach(new PythonMethod().named(FILE + "Absent"), Map.of()))
        .hasMessageContaining("no class or function named 'Absent'");
    assertThatThrownBy(
            () -> teach(new PythonMethod().named(FILE + "Replay"), Map.of("py.base", "baseline")))
        .hasMessageContaining("could propose none");
  }
}
