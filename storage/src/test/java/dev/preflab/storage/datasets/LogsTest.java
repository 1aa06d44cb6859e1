package dev.preflab.storage.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Settings;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Part;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Source;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.Json;
import dev.preflab.storage.Logs;
import dev.preflab.storage.PythonScripts;
import dev.preflab.storage.Upgrades;
import dev.preflab.storage.arrays.ArrayFile;
import dev.preflab.storage.arrays.NpzFile;
import dev.preflab.storage.readers.Readers;
import dev.preflab.storage.writers.DatasetWriter;
import dev.preflab.testing.Shared;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Logs as people keep them: each spelling of ends, with gaps, offsets, vectors, ids and outcomes.
 */
class LogsTest {
  @TempDir Path written;

  private static Path log(String name) throws Exception {
    return PythonScripts.logs().resolve(name);
  }

  private static LoadedData read(String name, String columns, String exclude) throws Exception {
    return DataFiles.read(
        List.of(log(name)),
        ColumnChoice.from(new Settings(Map.of("data.columns", columns, "data.exclude", exclude))));
  }

  static Collection<String> logs() throws Exception {
    return Logs.describedIn(PythonScripts.logs()).propertyNames();
  }

  @ParameterizedTest
  @MethodSource("logs")
  void eachGivesItsEpisodesAndKeepsThemWhenScored(String name) throws Exception {
    JsonNode expected = Logs.describedIn(PythonScripts.logs()).get(name);
    Path file = log(name);
    if (expected.has("error")) {
      assertThatThrownBy(() -> DataFiles.read(file))
          .isInstanceOf(BadInputException.class)
          .hasMessageContainingAll(name, expected.get("error").asString())
          .hasMessageNotContaining("\n");
      return;
    }
    Logs.check(file, expected);
    Dataset data = DataFiles.read(file).dataset();
    ObjectNode kept =
        ((ObjectNode) expected).retain("lengths", "terminated", "observations", "shifted");
    for (String output :
        data.spaces().actions().width() == 0
            ? List.of("a.npz", "a.h5")
            : List.of("a.npz", "a.h5", "a-v0")) {
      Logs.score(written.resolve(output), file);
      Logs.check(written.resolve(output), kept);
      for (RecordedEpisode item : DataFiles.read(written.resolve(output)).dataset().recorded()) {
        assertThat(
                kept.has("shifted") || item.rewards()[0] == item.episode().observations().row(0)[0])
            .as(output)
            .isTrue();
      }
    }
  }

  /** The file has, for data that release 0.1.0 read, its spaces, keys and a hash of its rows. */
  static Stream<JsonNode> released() {
    return Json.readObject(Path.of("src/test/resources/release-0.1.json"))
        .get("readings")
        .valueStream();
  }

  @ParameterizedTest
  @MethodSource("released")
  void answersAndRewardsOfTheLastReleaseFindTheSameSteps(JsonNode old) throws Exception {
    String name = old.get("file").asString();
    Path file = Files.exists(log(name)) ? log(name) : PythonScripts.samples().resolve(name);
    Map<String, String> keys = Map.of("data.exclude", old.get("exclude").asString());
    Dataset data = DataFiles.read(List.of(file), ColumnChoice.from(new Settings(keys))).dataset();
    assertThat(data.keys().hashCode()).isEqualTo(old.get("keys").asInt());
    Upgrades.describeSources(old, 2);
    Dataset matched =
        Logs.readFor(
            Json.MAPPER.treeToValue(old.get("spaces"), Spaces.class), Map.copyOf(keys), file);
    assertThat(
            matched.episodes().stream()
                .map(
                    episode -> new Episode(episode.observations(), episode.actions()).contentHash())
                .toList()
                .hashCode())
        .isEqualTo(old.get("rows").asInt());
  }

  @Test
  void whatIsSetAsideComesInOnlyByItsName() throws Exception {
    assertThat(read("extras.csv", "*", "").dataset().spaces().observationNames())
        .containsExactly("x", "y");
    assertThat(read("extras.csv", "*,Success", "y").dataset().spaces().observationNames())
        .containsExactly("x", "success");
  }

  @Test
  void aSourceIsTheWholeVectorOrNothing() throws Exception {
    assertThat(read("extras.csv", "", "x").dataset().spaces().source().observations())
        .containsExactly("x", "y");
    assertThat(read("flags-0.npz", "obs_1", "action_0").dataset().spaces().source())
        .isEqualTo(
            new Source(List.of("obs_0", "obs_1"), List.of("action_0", "action_1"), Map.of()));
    Spaces named = read("dict", "", "pos_0").dataset().spaces();
    assertThat(named.observationNames()).containsExactly("vel", "gear=2", "gear=3");
    assertThat(named.source().observations()).isEmpty();
  }

  @Test
  void declaredActionsAreThoseOfTheSimulator() throws Exception {
    assertThat(read("dict-actions", "", "").dataset().spaces().actions())
        .isEqualTo(
            Part.actionSpace(
                List.of(
                    new Part(List.of("push"), Part.Kind.AMOUNTS, List.of(-9.0), List.of(9.0)),
                    new Part(List.of("grip"), Part.Kind.CHOICE, List.of(2.0), List.of(3.0)))));
  }

  @Test
  void aRewardSeesOtherDataFromItsOwnOrigin() throws Exception {
    Dataset learned = read("far.csv", "", "action").dataset();
    double[] expected = Logs.observations(learned);
    assertThat(Logs.observations(Logs.readFor(learned.spaces(), Map.of(), log("far.npz"))))
        .isEqualTo(expected);
    Path lone = Files.writeString(written.resolve("lone.csv"), "episode,y,x\n0,1,5400000.13\n");
    assertThat(Logs.observations(Logs.readFor(learned.spaces(), Map.of(), lone)))
        .containsExactly(new double[] {5400000.13, 1}, within(1e-8));
  }

  @Test
  void everyWriterGivesBackTheDoubles() throws Exception {
    double[] exact =
        Shared.doubles(
            Logs.describedIn(PythonScripts.logs()).get("far.parquet").get("observations"));
    DatasetWriter.write(read("far.parquet", "", "").dataset(), written.resolve("a.csv"));
    Logs.score(written.resolve("b-v0"), written.resolve("a.csv"));
    Logs.score(written.resolve("c.h5"), written.resolve("b-v0"));
    Logs.score(written.resolve("d.npz"), written.resolve("c.h5"));
    assertThat(
            NpzFile.<double[]>read(
                written.resolve("d.npz"), file -> file.array("observations").values()))
        .isEqualTo(exact);
  }

  @Test
  void flagsThatStayOnAreCopiedAndTimeoutsAreNotMadeUp() throws Exception {
    Function<ArrayFile, double[]> terminals = file -> file.array("terminals").values();
    Logs.score(written.resolve("maze.h5"), log("maze.npz"));
    assertThat(Readers.withArrays(written.resolve("maze.h5"), terminals))
        .isEqualTo(Readers.withArrays(log("maze.npz"), terminals));
    Logs.score(written.resolve("d4rl.h5"), log("no-timeouts.h5"));
    assertThat(
            Readers.<List<String>>withArrays(written.resolve("d4rl.h5"), file -> file.children("")))
        .doesNotContain("timeouts");
  }

  @Test
  void aColumnsHashDependsOnItsOwnValuesAlone() throws Exception {
    LoadedData one =
        DataFiles.read(
            Files.writeString(
                written.resolve("a.csv"),
                "episode,x,kind,note,action\na,5400000.01,up,,1\na,5400000.02,up,,0\n"));
    LoadedData more =
        DataFiles.read(
            List.of(
                Files.writeString(
                    written.resolve("b.csv"),
                    "kind,episode,y,x,note,action\ndown,b,1,3,hi,2\nup,a,2,5400000.01,,1\nup,a,3,5400000.02,,0\n")),
            new ColumnChoice(List.of("y"), List.of(), List.of()));
    Map<String, Long> hashes = one.columnHashes(one.dataset().episodes().getFirst());
    assertThat(hashes).containsOnlyKeys("x", "kind", "action");
    assertThat(more.columnHashes(more.dataset().episodes().getLast()))
        .containsAllEntriesOf(hashes)
        .hasSize(4);
    assertThat(more.columnHashes(more.dataset().episodes().getFirst()).values())
        .doesNotContainAnyElementsOf(hashes.values());
  }
}
