package dev.preflab.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preflab.bench.suite.Cell;
import dev.preflab.bench.suite.Grid;
import dev.preflab.bench.suite.Presentation;
import dev.preflab.bench.suite.Suite;
import dev.preflab.bench.suite.SuiteFile;
import dev.preflab.core.BadInputException;
import dev.preflab.core.Settings;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.testing.Shared;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class SuiteTest {
  @TempDir Path folder;

  private static List<Cell> cells(Suite written, List<String> methods, Map<String, String> keys) {
    Catalogue catalogue = Catalogue.of(Settings.defaults());
    return new Grid(
            written.adjust(List.of(), methods, null, keys, catalogue),
            RunKinds.of(written),
            catalogue)
        .cells();
  }

  @ParameterizedTest
  @ValueSource(strings = {"table1", "ablation", "graph", "scaling", "teachers", "experts"})
  void aBuiltInSuiteSurvivesBeingWrittenOut(String name) {
    Suite suite = SuiteFile.read(name);
    Path copy = folder.resolve(name + ".suite.json");
    SuiteFile.write(suite, copy);
    Suite read = SuiteFile.read(copy.toString());
    assertThat(read.name()).isEqualTo(name);
    assertThat(read.presentation().paper()).isEqualTo(suite.presentation().paper());
    assertThat(cells(read, List.of(), Map.of()))
        .isNotEmpty()
        .isEqualTo(cells(suite, List.of(), Map.of()));
  }

  @Test
  @Tag("reference")
  void table1CarriesThePapersFigures() {
    List<Map<String, Double>> carried =
        SuiteFile.read("table1").presentation().paper().stream()
            .map(Presentation.Published::figures)
            .toList();
    for (JsonNode row : Shared.referenceJson("stats/paper_tables.json").get("table5")) {
      assertThat(carried)
          .contains(
              Map.of(
                  "mean",
                  row.get("mean").asDouble(),
                  "sd",
                  row.get("std").asDouble(),
                  "p_value",
                  row.get("printed_p").asDouble()),
              Map.of(
                  "mean",
                  row.get("baseline_mean").asDouble(),
                  "sd",
                  row.get("baseline_std").asDouble()));
    }
  }

  @Test
  void aShareIsOfEachTasksOwnBudget() throws IOException {
    var bench =
        new SmallBench(
            folder,
            "{\"tasks\": [\"lava\", \"go-to-door\"], \"methods\": \"impec\", \"axes\": {\"budget\": [\"25%\", 40]}}");
    assertThat(cells(SuiteFile.read(bench.file.toString()), List.of(), Map.of()))
        .extracting(cell -> cell.rowName() + " = " + cell.key().settings().get("budget"))
        .containsExactly(
            "lava, budget 25% = 75",
            "lava, budget 40 = 40", "go-to-door, budget 25% = 150", "go-to-door, budget 40 = 40");
  }

  @Test
  void theCommandLineNarrowsAxesAndChoosesColumns() {
    assertThat(
            cells(
                SuiteFile.read("teachers"),
                List.of("impec"),
                Map.of("teacher", "noisy", "seed", "7")))
        .extracting(cell -> cell.rowName() + " " + cell.key().settings().get("seed"))
        .containsExactly("lava, teacher noisy 7", "lava-position, teacher noisy 7");
    Suite scaling = SuiteFile.read("scaling");
    assertThat(cells(scaling, List.of("baseline"), Map.of())).hasSize(5);
    assertThat(cells(scaling, List.of("baseline-900", "infogain"), Map.of()))
        .extracting(Cell::method)
        .containsExactly("baseline-900", "infogain");
    assertThatThrownBy(() -> cells(scaling, List.of("baseline"), Map.of("budget", "10")))
        .hasMessageContaining("sets its own budget");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "seeds": 3    | "seeds": 3,,                        | not valid JSON
          "seeds": 3    | "sedes": 3                          | did you mean 'seeds'
          "seeds": 3    | "seeds": 0                          | seeds must be from 1
          "seeds": 3    | "seeds": {"count": 3}               | must be a single value
          "seeds": 3    | "seeds": "many"                     | whole number
          "seeds": 3    | "version": 3                        | newer
          "seeds": 3    | "kind": "ofline"                    | did you mean 'offline'
          "seeds": 3    | "baseline": "base"                  | unknown baseline
          "seeds": 3    | "axes": {"techer": ["noisy"]}       | did you mean 'teacher'
          "seeds": 3    | "axes": {"seed": [1]}               | is set by the field
          "seeds": 3    | "axes": ["teacher"]                 | must be an object
          "seeds": 3    | "paper": [{"mean": 1}]              | needs a "task"
          ["cartpole"]  | []                                  | at least one task
          "cartpole"    | "cartpol"                           | did you mean 'cartpole'
          "impec"       | "baseline"                          | appears twice
          "impec"       | {"budget": 5}                       | needs a "method"
          "impec"       | {"method": "impec", "budgett": 5}   | did you mean 'budget'
          "budget": 16  | "budget": 1                         | too small
          "budget": 16  | "budjet": 16                        | did you mean 'budget'
          "budget": 16  | "train-policy": false               | has no planner
          """)
  void aMalformedSuiteIsNamedBeforeAnythingIsWritten(String good, String bad, String cause)
      throws IOException {
    var bench = new SmallBench(folder, SmallBench.SUITE.replace(good, bad));
    assertThatThrownBy(bench::run)
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(bench.file.toString(), cause);
    assertThat(bench.out).doesNotExist();
  }

  @Test
  void anUnknownSuiteKeyOrShardIsNamed() throws IOException {
    assertThatThrownBy(() -> SuiteFile.read("tabel1"))
        .hasMessageContaining("unknown suite 'tabel1'; did you mean 'table1'");
    assertThatThrownBy(() -> SuiteFile.read("mine.json")).hasMessage("mine.json: no such file");
    assertThatThrownBy(() -> Shard.parse("0/4")).hasMessageContaining("counts from 1");
    assertThatThrownBy(() -> Shard.parse("2")).hasMessageContaining("I/N");
    var bench = new SmallBench(folder);
    bench.keys.put("budgte", "9");
    assertThatThrownBy(bench::run).hasMessageContaining("unknown key 'budgte'");
  }

  @Test
  @Tag("slow")
  void aKeyForAMethodThatIsLeftOutIsNoError() throws IOException {
    var bench =
        new SmallBench(
            folder, SmallBench.SUITE.replace("\"steps\"", "\"impec.chain-size\": 5, \"steps\""));
    bench.methods = List.of("baseline");
    bench.seeds = 1;
    assertThat(bench.run().tally().executed()).isOne();
  }
}
