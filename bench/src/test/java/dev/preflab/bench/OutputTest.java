package dev.preflab.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.preflab.core.Progress;
import dev.preflab.storage.Json;
import dev.preflab.testing.Shared;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class OutputTest {
  private static final String LABEL = "=1|<b>_50%</b>";
  private static SmallBench bench;
  private static BenchJob.Result result;

  @BeforeAll
  static void runOnAGrid(@TempDir Path folder) throws IOException {
    bench =
        new SmallBench(
            folder,
            """
            {
              "tasks": ["empty"],
              "methods": ["baseline", {"label": "%s", "method": "impec"}],
              "seeds": 2,
              "first-seed": 0,
              "graphs": true,
              "settings": {"steps": 60000, "budget": 40, "dataset.episodes": 40, "ppo.epochs": 4},
              "paper": [{"task": "empty", "method": "baseline", "mean": 12.9, "sd": 8.2}]
            }
            """
                .formatted(LABEL));
    result = bench.run();
    assertThat(bench.warnings).isEmpty();
  }

  @Test
  void jsonCellsHoldThePolicysReturnsAndNoPValueForTheBaseline() {
    JsonNode json = Json.MAPPER.valueToTree(result);
    assertThat(json.get("reused").asInt()).isZero();
    assertThat(json.at("/cells/0/p_value").isNull()).isTrue();
    JsonNode cell = json.at("/cells/1");
    assertThat(cell.get("task").asString()).isEqualTo("empty");
    assertThat(cell.get("method").asString()).isEqualTo(LABEL);
    assertThat(cell.get("returns")).isEqualTo(cell.at("/scores/policy_return/returns"));
    double[] returns = Shared.doubles(cell.get("returns"));
    assertThat(cell.get("mean").asDouble()).isCloseTo((returns[0] + returns[1]) / 2, within(1e-9));
    assertThat(cell.get("sd").asDouble())
        .isCloseTo(Math.abs(returns[0] - returns[1]) / Math.sqrt(2), within(1e-9));
    assertThat(cell.get("failures_p_value").asDouble()).isBetween(0.0, 1.0);
    assertThat(cell.get("p_value").asDouble()).isBetween(0.0, 1.0);
    assertThat(cell.get("failures").asLong())
        .isEqualTo(DoubleStream.of(returns).filter(value -> value <= 9.5).count());
  }

  @Test
  void withoutAPolicyTheCellsHoldThePlannersReturns() {
    var request =
        new BenchRequest(
            bench.file.toString(),
            List.of(),
            List.of(),
            null,
            Map.of("train-policy", "false"),
            Shard.WHOLE,
            bench.out);
    assertThat(BenchJob.run(request, Progress.NONE, bench.warnings::add).cells())
        .extracting(cell -> cell.main().returns())
        .isEqualTo(
            result.cells().stream().map(cell -> cell.score("planner_return").returns()).toList());
  }

  @Test
  void labelsStayTextAndThePapersFigureIsMarked() throws IOException {
    assertThat(result.tables())
        .contains(LABEL)
        .containsPattern("\\(the paper's\\) +12.90 \\+/- 8.20");
    assertThat(bench.out.resolve("small.md"))
        .content(StandardCharsets.UTF_8)
        .contains("=1\\|\\<b>\\_50%\\</b>", "12.90 ± 8.20");
    assertThat(bench.out.resolve("small.tex"))
        .content()
        .contains("=1$|$$<$b$>$\\_50\\%", "12.90 $\\pm$ 8.20");
    try (var csv = CsvReader.builder().ofNamedCsvRecord(bench.out.resolve("small.csv"))) {
      List<NamedCsvRecord> rows = csv.stream().toList();
      assertThat(rows).hasSize(4);
      assertThat(rows.getFirst().getField("paper_mean")).isEqualTo("12.9");
      assertThat(rows.get(2).getField("method")).isEqualTo("'" + LABEL);
      assertThat(Double.valueOf(rows.get(2).getField("mean")))
          .isEqualTo(result.cells().getLast().main().mean());
    }
    assertThat(Files.readAllLines(bench.out.resolve("small.runs.csv")))
        .hasSize(5)
        .startsWith("task,method,seed,policy_return,planner_return");
  }

  @Test
  void theReportDrawsItsPlotsInABrowser(@TempDir Path profile) throws Exception {
    Process browser =
        new ProcessBuilder(
                Shared.program("chromium").toString(),
                "--headless",
                "--no-sandbox",
                "--disable-gpu",
                "--disable-background-networking",
                "--disable-component-update",
                "--user-data-dir=" + profile,
                "--dump-dom",
                Path.of(result.report()).toUri().toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    String page = new String(browser.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(browser.waitFor()).isZero();
    assertThat(page.substring(page.indexOf("<main>"), page.indexOf("</main>")))
        .contains("<circle", "<canvas", "baseline on empty, seed 0", "Other measures", "&lt;b&gt;")
        .doesNotContain("<b>", "NaN");
  }
}
