package dev.preflab.storage.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Clips;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.preferences.model.RewardScale;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Environment;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.Transition;
import dev.preflab.rl.ppo.Policy;
import dev.preflab.rl.ppo.Ppo;
import dev.preflab.rl.ppo.PpoSettings;
import dev.preflab.storage.Json;
import dev.preflab.storage.PythonScripts;
import dev.preflab.storage.SavedModel;
import dev.preflab.storage.onnx.PolicyOnnx;
import dev.preflab.storage.onnx.RewardOnnx;
import dev.preflab.storage.writers.DatasetWriter;
import dev.preflab.testing.Shared;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

class ImageFilesTest {
  @TempDir static Path samples;
  @TempDir Path written;

  @BeforeAll
  static void write() throws Exception {
    PythonScripts.run("images.py", samples);
  }

  private static Dataset read(String name, String... columns) {
    return DataFiles.read(
            List.of(samples.resolve(name)),
            new ColumnChoice(List.of(columns), List.of(), List.of()))
        .dataset();
  }

  private static float[] pixels(Dataset data) {
    int size = data.spaces().observationSize();
    float[] all = new float[10 * size];
    for (int step = 0; step < 10; step++) {
      data.episodes().get(step / 5).observations().copyRow(step % 5, all, step * size);
    }
    return all;
  }

  private static float[] expected(String field) {
    return Shared.floats(Json.readObject(samples.resolve("expected.json")).get(field));
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain.npz", "wide-integers.npz", "contiguous.h5", "chunks.h5", "minari"})
  void everyLayoutGivesTheSamePictures(String name) {
    Dataset data = read(name);
    assertThat(data.spaces().observationShape()).containsExactly(20, 26, 3);
    assertThat(pixels(data)).isEqualTo(expected("pictures"));
  }

  @Test
  void jpegFramesAreDecodedAsPillowDoes() {
    assertThat(pixels(read("jpeg"))).containsExactly(expected("decoded"), within(2f));
  }

  @Test
  void imagesBesideVectorsAreReadOnlyByName() {
    assertThat(read("mixed.npz").spaces().observationNames())
        .containsExactly("joints_0", "joints_1");
    assertThat(pixels(read("mixed.npz", "Camera"))).isEqualTo(expected("pictures"));
  }

  @ParameterizedTest
  @CsvSource({
    "fractions.npz, save images as uint8",
    "cube.npz, channel layout",
    "two-sizes, mixed sizes",
    "two-jpeg-sizes, mixed sizes",
    "huge.h5, MB of memory"
  })
  void badImagesAreRefusedWithTheCause(String name, String cause) {
    assertThatThrownBy(() -> read(name))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(name)
        .hasMessageContaining(cause);
  }

  @Test
  void filesOfTwoSizesAreRefused() {
    assertThatThrownBy(
            () ->
                DataFiles.read(
                    List.of(samples.resolve("plain.npz"), samples.resolve("smaller.npz")),
                    ColumnChoice.ALL))
        .hasMessageContaining("[19, 26, 3]");
  }

  @Test
  void pythonReadsOurPicturesAndRunsOurNetworks() throws Exception {
    DatasetWriter.write(read("plain.npz"), written.resolve("copy.npz"));
    DatasetWriter.write(read("plain.npz"), written.resolve("copy"));
    for (List<Integer> shape :
        List.of(List.of(4, 84, 84), List.of(21, 26, 3), List.of(2, 19, 17, 3))) {
      export(Spaces.ofImages(shape, ActionSpace.Discrete.of(3)));
    }
    PythonScripts.run("images.py", samples, written);
  }

  /** Exports the paper's reward, with its batch norm, and an untrained policy. */
  private void export(Spaces spaces) {
    var random = new SplittableRandom(1);
    int size = spaces.observationSize();
    float[] observations = new float[4 * size];
    for (int i = 0; i < observations.length; i++) {
      observations[i] = random.nextInt(256);
    }
    float[] actions = {0, 2, 1, 2};
    var episode = new Episode(Rows.of(size, observations), Rows.of(1, actions));
    List<Clip> clips = Clips.cut(List.of(episode), 2);
    Recipe recipe =
        Methods.named("christiano").recipe(new Settings(Map.of("christiano.epochs", "1")));
    RewardModel model =
        recipe
            .trainer()
            .apply(new Seeds(1))
            .fit(
                new TrainingSet(
                    spaces, List.of(new Preference(clips.get(0), clips.get(1), 1)), clips));
    new SavedModel(
            new SavedModel.Provenance("0", "", 1, Map.of()), RewardScale.of(model, clips), model)
        .save(written);
    RewardOnnx.write(
        SavedModel.load(written), "usable", "", written.resolve("reward" + size + ".onnx"));
    float[] outputs = new float[4];
    model.evaluator().evaluate(observations, actions, 4, outputs);
    describe("reward" + size, observations, actions, outputs);

    var box =
        Spaces.ofImages(
            spaces.observationShape(), ActionSpace.Continuous.unbounded(List.of("push")));
    Environment still =
        new Environment() {
          @Override
          public Spaces spaces() {
            return box;
          }

          @Override
          public int copies() {
            return PpoSettings.SCREENS.envs();
          }

          @Override
          public void reset(Seeds seeds, float[] seen) {}

          @Override
          public void step(float[] taken, Transition outcome) {}
        };
    Policy policy = new Ppo(PpoSettings.SCREENS, still, new Seeds(2)).policy();
    PolicyOnnx.write(policy, written.resolve("policy" + size + ".onnx"));
    policy.mostLikely().act(observations, outputs);
    describe("policy" + size, observations, actions, outputs);
  }

  private void describe(String name, float[] observations, float[] actions, float[] outputs) {
    JsonMapper.shared()
        .writeValue(
            written.resolve(name + ".json"),
            Map.of("observations", observations, "actions", actions, "outputs", outputs));
  }
}
