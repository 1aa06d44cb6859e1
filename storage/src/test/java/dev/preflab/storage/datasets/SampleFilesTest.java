package dev.preflab.storage.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preflab.core.BadInputException;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.Json;
import dev.preflab.storage.PythonScripts;
import dev.preflab.storage.readers.VideoReference;
import dev.preflab.testing.Shared;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The same episodes, as Python's libraries write them in each layout. */
class SampleFilesTest {
  private static LoadedData read(String name) throws Exception {
    return DataFiles.read(PythonScripts.samples().resolve(name));
  }

  private static List<float[]> rows(Dataset data, Function<Episode, Rows> part) {
    return data.episodes().stream()
        .map(part)
        .flatMap(rows -> IntStream.range(0, rows.count()).mapToObj(rows::row))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "plain.npz",
        "fortran.npz",
        "types.npz",
        "imitation.npz",
        "big-endian.h5",
        "lzf.h5",
        "shuffled.h5",
        "v110.h5",
        "d3rlpy.h5",
        "chunks.h5",
        "minari",
        "minari/data",
        "minari/data/main_data.hdf5",
        "robomimic.hdf5",
        "robomimic-raw.hdf5",
        "lerobot-2",
        "lerobot-3",
        "lerobot-3/meta/info.json"
      })
  void everyLayoutGivesTheSameSteps(String name) throws Exception {
    JsonNode expected = Json.readObject(PythonScripts.samples().resolve("expected.json"));
    Dataset data = read(name).dataset();
    assertThat(data.episodes())
        .extracting(Episode::length)
        .isEqualTo(expected.get("lengths").valueStream().map(JsonNode::asInt).toList());
    assertThat(rows(data, Episode::observations))
        .containsExactlyElementsOf(
            expected.get("observations").valueStream().map(Shared::floats).toList());
    assertThat(rows(data, Episode::actions))
        .containsExactlyElementsOf(
            expected.get("actions").valueStream().map(Shared::floats).toList());
    assertThat(data.hasRewards()).isEqualTo(!name.contains("raw"));
    if (data.hasRewards()) {
      assertThat(
              data.recorded().stream()
                  .flatMapToDouble(
                      item ->
                          IntStream.range(0, item.rewards().length)
                              .mapToDouble(t -> item.rewards()[t]))
                  .toArray())
          .isEqualTo(Shared.doubles(expected.get("rewards")));
      assertThat(data.recorded())
          .allMatch(item -> item.terminated() == (Integer.parseInt(item.id()) % 2 == 0));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      inf.npz       | episode '2', step 2, column 'obs_4': Infinity
      objects.npz   | array 'observations': it is a pickle
      pickle.npz    | this is a pickle
      short.npz     | array 'rewards': expected one value for each of 102 steps
      cut-plain.npz | truncated
      cut-d3rlpy.h5 | truncated
      huge.h5       | past the limit
      no-lfs        | file-001.parquet: this is a Git LFS pointer
      ragged        | column 'actions', row 0: it has 1 values, not 2
      hole          | episode '8', step 0, column 'action.a': it is empty
      escaping      | points outside the dataset
      """)
  void aBrokenFileGetsOneLine(String name, String cause) throws Exception {
    PythonScripts.samples();
    assertThatThrownBy(() -> read(name))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(name, cause)
        .hasMessageNotContaining("\n");
  }

  @Test
  void aGroupMayHoldTensOfThousandsOfEpisodes() throws Exception {
    List<Episode> episodes = read("many.hdf5").dataset().episodes();
    assertThat(episodes).hasSize(30_000);
    assertThat(
            IntStream.range(0, 30_000)
                .allMatch(i -> episodes.get(i).observations().row(0)[0] == i % 3))
        .isTrue();
  }

  @Test
  void imagesAndTextAreLeftOutWithANote() throws Exception {
    assertThat(read("minari").notes())
        .hasSize(2)
        .anyMatch(note -> note.contains("'camera' holds images"));
    assertThat(read("robomimic.hdf5").dataset().spaces().observationNames())
        .startsWith("object_0")
        .endsWith("robot0_eef_pos_2");
  }

  @Test
  void leRobotEpisodesKnowTheirPlaceInAVideo() throws Exception {
    LoadedData shared = read("lerobot-3");
    Path file =
        PythonScripts.samples()
            .resolve("lerobot-3/videos/observation.images.top/chunk-000/file-000.mp4");
    assertThat(shared.videosOf(shared.dataset().episodes().get(3)))
        .containsExactly(new VideoReference("observation.images.top", file, 2.0, 10));
    assertThat(shared.notes()).singleElement().asString().contains("wrist", "Git LFS");
    LoadedData separate = read("lerobot-2");
    assertThat(separate.videosOf(separate.dataset().episodes().get(6)).getFirst().path().toString())
        .endsWith("chunk-001/observation.images.top/episode_000006.mp4");
    assertThat(separate.notes()).singleElement().asString().contains("wrist", "missing");
    assertThat(separate.dataset().spaces()).isEqualTo(shared.dataset().spaces());
    assertThat(separate.dataset().keys()).isEqualTo(shared.dataset().keys());
  }

  @Test
  void featuresAndCamerasAreChosenByName() throws Exception {
    List<Path> dataset = List.of(PythonScripts.samples().resolve("lerobot-3"));
    Spaces spaces =
        DataFiles.read(
                dataset,
                new ColumnChoice(
                    List.of("observation.state"), List.of("*.a", "*.f"), List.of("top")))
            .dataset()
            .spaces();
    assertThat(spaces.observationNames()).hasSize(4).startsWith("observation.state.b");
    assertThat(spaces.actions().names()).containsExactly("action.b");
    assertThatThrownBy(
            () -> DataFiles.read(dataset, new ColumnChoice(List.of(), List.of(), List.of("side"))))
        .hasMessageContaining("unknown camera 'side'");
  }
}
