package dev.preflab.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.preflab.core.Seeds;
import dev.preflab.nn.Activation;
import dev.preflab.nn.DenseWeights;
import dev.preflab.nn.NetworkWeights;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.model.InputEncoding;
import dev.preflab.preferences.model.NetworkReward;
import dev.preflab.preferences.model.RewardScale;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.datasets.ColumnChoice;
import dev.preflab.storage.datasets.DataFiles;
import dev.preflab.storage.datasets.LoadedData;
import dev.preflab.storage.readers.RawEpisode;
import dev.preflab.storage.writers.EpisodeScore;
import dev.preflab.storage.writers.ScoreWriter;
import dev.preflab.testing.Shared;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Compares data with what the Python script that wrote it says it holds. */
public final class Logs {
  private Logs() {}

  /** Returns what each file of a folder holds, by its name. */
  public static JsonNode describedIn(Path folder) {
    return Json.readObject(folder.resolve("logs.json"));
  }

  /** Returns all observations in the user's own units, row after row. */
  public static double[] observations(Dataset data) {
    return restored(data, data.episodes().stream().map(Episode::observations));
  }

  private static double[] restored(Dataset data, Stream<Rows> parts) {
    double[] origins = data.spaces().source().originsOf(data.spaces().valueNames());
    double[] values = flatten(parts);
    Arrays.setAll(values, i -> values[i] + origins[i % origins.length]);
    return values;
  }

  private static double[] flatten(Stream<Rows> parts) {
    return parts
        .flatMap(rows -> IntStream.range(0, rows.count()).mapToObj(rows::row))
        .flatMapToDouble(row -> IntStream.range(0, row.length).mapToDouble(i -> row[i]))
        .toArray();
  }

  public static void check(Path file, JsonNode expected) {
    LoadedData loaded = DataFiles.read(file);
    Dataset data = loaded.dataset();
    assertThat(data.episodes().stream().mapToDouble(Episode::length).toArray())
        .as("lengths")
        .isEqualTo(Shared.doubles(expected.get("lengths")));
    assertThat(data.recorded())
        .as("terminated")
        .extracting(RecordedEpisode::terminated)
        .isEqualTo(expected.get("terminated").valueStream().map(JsonNode::asBoolean).toList());
    expected
        .properties()
        .forEach(
            field -> {
              List<String> texts =
                  field
                      .getValue()
                      .valueStream()
                      .filter(JsonNode::isString)
                      .map(JsonNode::asString)
                      .toList();
              Consumer<double[]> same =
                  found ->
                      assertThat(found)
                          .as(field.getKey())
                          .containsExactly(Shared.doubles(field.getValue()), within(1e-4));
              switch (field.getKey()) {
                case "observations" -> same.accept(observations(data));
                case "taken" ->
                    same.accept(flatten(data.episodes().stream().map(Episode::actions)));
                case "rewards" ->
                    same.accept(
                        flatten(data.recorded().stream().map(item -> Rows.of(1, item.rewards()))));
                case "last" ->
                    same.accept(
                        flatten(
                            DataFiles.withEveryColumn(loaded, new ArrayList<>()).episodes().stream()
                                .map(RawEpisode::last)));
                case "names" -> assertThat(data.spaces().observationNames()).isEqualTo(texts);
                case "actions" -> assertThat(data.spaces().actions().names()).isEqualTo(texts);
                case "ids" ->
                    assertThat(data.recorded()).extracting(RecordedEpisode::id).isEqualTo(texts);
                case "note" ->
                    assertThat(loaded.notes().toString()).contains(field.getValue().asString());
                case "shifted" ->
                    assertThat(data.spaces().source().origins()).hasSize(field.getValue().asInt());
                default -> {}
              }
            });
  }

  /** Writes data scored by each step's first observation, which Python can work out too. */
  public static List<String> score(Path output, Path... inputs) {
    LoadedData data = DataFiles.read(List.of(inputs), ColumnChoice.ALL);
    double origin =
        data.dataset().spaces().source().originsOf(data.dataset().spaces().valueNames())[0];
    return ScoreWriter.write(
        data,
        data.dataset().recorded().stream()
            .map(
                item -> {
                  float[] rewards = new float[item.episode().length()];
                  for (int t = 0; t < rewards.length; t++) {
                    rewards[t] = (float) (item.episode().observations().row(t)[0] + origin);
                  }
                  return new EpisodeScore(item.id(), rewards, new float[rewards.length], 0, 0);
                })
            .toList(),
        output);
  }

  /** Reads data for a reward of these spaces, which was learned with these settings. */
  public static Dataset readFor(Spaces spaces, Map<String, Object> settings, Path file) {
    List<Clip> clips =
        List.of(
            Clip.whole(
                new Episode(
                    Rows.of(spaces.observationSize(), new float[spaces.observationSize()]),
                    new Rows.Floats(
                        new float[spaces.actions().width()], 0, 1, spaces.actions().width()))));
    InputEncoding inputs = InputEncoding.fit(spaces, clips);
    var model =
        new NetworkReward(
            inputs,
            List.of(
                new NetworkWeights(
                    List.of(
                        DenseWeights.uniform(
                            inputs.size(), 2, Activation.IDENTITY, new Seeds(1).random())))),
            0.7);
    return DataFiles.readFor(
            new SavedModel(
                new SavedModel.Provenance("0", "", 0, settings),
                RewardScale.of(model, clips),
                model),
            List.of(file))
        .dataset();
  }
}
