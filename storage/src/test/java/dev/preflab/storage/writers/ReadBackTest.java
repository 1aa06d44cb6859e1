package dev.preflab.storage.writers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preflab.core.Seeds;
import dev.preflab.nn.Activation;
import dev.preflab.nn.DenseWeights;
import dev.preflab.nn.NetworkWeights;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.model.InputEncoding;
import dev.preflab.preferences.model.NetworkReward;
import dev.preflab.preferences.model.RewardScale;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.Json;
import dev.preflab.storage.PythonScripts;
import dev.preflab.storage.SavedModel;
import dev.preflab.storage.datasets.DataFiles;
import dev.preflab.storage.datasets.LoadedData;
import dev.preflab.storage.onnx.RewardOnnx;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadBackTest {
  @TempDir Path written;

  /** Scores each step by its first observation, which Python can work out too. */
  private static List<EpisodeScore> scores(LoadedData data) {
    return data.dataset().recorded().stream()
        .map(
            item -> {
              float[] rewards = new float[item.episode().length()];
              for (int t = 0; t < rewards.length; t++) {
                rewards[t] = item.episode().observations().row(t)[0];
              }
              return new EpisodeScore(item.id(), rewards, new float[rewards.length], 0, 0);
            })
        .toList();
  }

  @Test
  void pythonReadsWhatWeWrite() throws Exception {
    Path samples = PythonScripts.samples();
    Dataset source = DataFiles.read(samples.resolve("imitation.npz")).dataset();
    for (String name : List.of("converted.npz", "converted.h5", "converted.csv", "converted")) {
      DatasetWriter.write(source, written.resolve(name));
      assertThat(DataFiles.read(written.resolve(name)).dataset().keys())
          .as(name)
          .isEqualTo(source.keys());
    }
    for (String name : List.of("plain.npz", "imitation.npz", "d3rlpy.h5", "minari")) {
      LoadedData data = DataFiles.read(samples.resolve(name));
      ScoreWriter.write(data, scores(data), written.resolve(name));
      assertThat(DataFiles.read(written.resolve(name)).dataset().recorded().getLast().rewards())
          .isEqualTo(scores(data).getLast().rewards());
    }
    Rows observations = source.episodes().get(2).observations();
    List<String> names = source.spaces().observationNames();
    export("continuous", source.spaces(), source.episodes().get(2));
    export(
        "discrete",
        Spaces.of(names, ActionSpace.Discrete.of(3)),
        new Episode(observations, Rows.of(1, 0, 1, 2, 2, 1, 0, 0, 0, 1, 2, 2, 1)));
    export(
        "none",
        Spaces.of(names, new ActionSpace.None()),
        new Episode(observations, Rows.empty(12)));
    PythonScripts.run("read_back.py", samples, written);
  }

  private void export(String name, Spaces spaces, Episode episode) {
    List<Clip> clips = List.of(Clip.whole(episode));
    InputEncoding inputs = InputEncoding.fit(spaces, clips);
    RandomGenerator random = new Seeds(1).random();
    var model =
        new NetworkReward(
            inputs,
            Stream.of(Activation.values())
                .map(
                    activation ->
                        new NetworkWeights(
                            List.of(
                                DenseWeights.uniform(inputs.size(), 13, activation, random),
                                DenseWeights.uniform(13, 2, Activation.IDENTITY, random))))
                .toList(),
            0.7);
    RewardOnnx.write(
        new SavedModel(
            new SavedModel.Provenance("0", name, 0, Map.of()), RewardScale.of(model, clips), model),
        "usable",
        "",
        written.resolve(name + ".onnx"));
    float[] rewards = new float[episode.length()];
    float[] uncertainties = new float[episode.length()];
    model.evaluator().score(clips, rewards, uncertainties);
    Function<Rows, Object> rows =
        table -> IntStream.range(0, table.count()).mapToObj(table::row).toList();
    Json.MAPPER.writeValue(
        written.resolve(name + ".json"),
        Map.of(
            "observations",
            rows.apply(episode.observations()),
            "actions",
            rows.apply(episode.actions()),
            "rewards",
            rewards,
            "uncertainties",
            uncertainties));
  }

  @Test
  void someoneElsesMinariDatasetIsNotReplaced() throws Exception {
    Path theirs = PythonScripts.samples().resolve("minari");
    Dataset data = DataFiles.read(theirs).dataset();
    assertThatThrownBy(() -> DatasetWriter.write(data, theirs))
        .hasMessageContaining("preflab did not write");
  }
}
