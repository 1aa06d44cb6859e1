package dev.preflab.storage.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.preflab.preferences.clips.Preference;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.storage.readers.RawEpisode;
import dev.preflab.testing.Shared;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Files that other people's tools wrote. */
class PublishedFilesTest {
  @Tag("reference")
  @Test
  void everyRecordedFileHasItsExpectedEpisodes() {
    int files = 0;
    for (var entry : Shared.referenceJson("files/expected.json").get("datasets").properties()) {
      String name = entry.getKey();
      for (String file :
          List.of(
              "minari/" + name + "/random-v0",
              name + "_d4rl.hdf5",
              name + ".npz",
              name + "_compressed.npz")) {
        List<RawEpisode> data =
            DataFiles.withEveryColumn(
                    DataFiles.read(Shared.reference("files/" + file)), new ArrayList<>())
                .episodes();
        JsonNode episodes = entry.getValue().get("episodes");
        assertThat(data).hasSize(episodes.size());
        for (int i = 0; i < episodes.size(); i++) {
          check(data.get(i), episodes.get(i));
        }
        files++;
      }
    }
    assertThat(files).isPositive();
  }

  private static void check(RawEpisode found, JsonNode expected) {
    assertThat(found.length()).isEqualTo(expected.get("length").asInt());
    assertThat(IntStream.range(0, found.length()).mapToDouble(t -> found.rewards()[t]).sum())
        .isCloseTo(expected.get("return_flat").asDouble(), within(1e-9));
    assertThat(found.ending().terminated()).isEqualTo(expected.get("terminated").asBoolean());
    assertThat(found.observations().row(5)).isEqualTo(Shared.floats(expected.get("observation_5")));
    assertThat(found.last().row(0)).isEqualTo(Shared.floats(expected.get("final_observation")));
    for (int t = 0; t < found.length(); t++) {
      assertThat(found.actions().row(t)).isEqualTo(Shared.floats(expected.get("actions").get(t)));
    }
  }

  /**
   * Random steps that lerobot 0.6.1 recorded, and then deleted an episode of. The values are
   * pyarrow's.
   */
  @Test
  void readsWhatLeRobotItselfWrote() {
    LoadedData data =
        DataFiles.read(Shared.root().resolve("storage/src/test/resources/lerobot-0.6.1"));
    List<Episode> episodes = data.dataset().episodes();
    assertThat(episodes).extracting(Episode::length).containsExactly(9, 6, 11);
    assertThat(episodes)
        .extracting(episode -> data.videosOf(episode).getFirst().startSeconds())
        .containsExactly(0.0, 0.9, 1.5);
    assertThat(episodes.get(1).observations().row(0))
        .containsExactly(-0.10365968f, 0.31795952f, 1.0161449f, -1.438003f);
    assertThat(episodes.get(1).actions().row(0)).containsExactly(1.5298299f, 0.7300149f);
    assertThat(data.dataset().recorded().get(1).rewards()).startsWith(-1.257724f);
  }

  /** The sums of rewards are NumPy's. */
  @ParameterizedTest
  @CsvSource({
    "minari/D4RL/door/human-v2, 25, 6729, 39, 20070.331",
    "imitation/cartpole_final.npz, 57, 26964, 4, 26964",
    "flat-hdf5/cartpole_random_v1.1.0.h5, 4512, 99999, 4, 99999"
  })
  void publicDatasetsHaveTheirPublishedSizes(
      String name, int episodes, int steps, int columns, double rewards) {
    Dataset data = DataFiles.read(Shared.data(name)).dataset();
    assertThat(data.recorded()).hasSize(episodes);
    assertThat(data.steps()).isEqualTo(steps);
    assertThat(data.spaces().observationSize()).isEqualTo(columns);
    assertThat(data.recorded().stream().mapToDouble(RecordedEpisode::trueReturn).sum())
        .isCloseTo(rewards, within(1e-2));
  }

  /** The counts of the labels 0, 0.5 and 1 are NumPy's. */
  @ParameterizedTest
  @CsvSource({"lift.npz, 35, 55, 10", "walker2d-medium-expert.npz, 30, 24, 46"})
  void aPairFilesZeroPrefersTheFirst(String name, long zeros, long halves, long ones) {
    List<Preference> preferences = DataFiles.read(Shared.data("human-pairs/" + name)).preferences();
    assertThat(
            preferences.stream()
                .collect(Collectors.groupingBy(Preference::target, Collectors.counting())))
        .isEqualTo(Map.of(1.0, zeros, 0.5, halves, 0.0, ones));
  }
}
