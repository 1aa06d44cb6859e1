package dev.preflab.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Progress;
import dev.preflab.core.Settings;
import dev.preflab.storage.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class ResumingTest {
  private static final int SEEDS = 6;
  private static String plainCells;

  @TempDir Path folder;

  @BeforeAll
  static void runOnOneThread(@TempDir Path plain) throws IOException {
    var bench = new SmallBench(plain);
    bench.seeds = SEEDS;
    bench.threads = 1;
    plainCells = SmallBench.cells(bench.run());
  }

  @Test
  void moreSeedsAndThreadsRepeatNothingAndGiveTheSameTable() throws IOException {
    var bench = new SmallBench(folder);
    assertThat(bench.run().tally()).isEqualTo(new Tally(0, 6, List.of()));
    assertThat(bench.stored("experts")).hasSize(3);
    assertThat(bench.run().tally()).isEqualTo(new Tally(6, 0, List.of()));
    bench.seeds = SEEDS;
    BenchJob.Result more = bench.run();
    assertThat(more.tally()).isEqualTo(new Tally(6, 6, List.of()));
    assertThat(SmallBench.cells(more)).isEqualTo(plainCells);
  }

  @Test
  void aRunOfASuiteIsTheRunOfTheCommand() throws IOException {
    var settings =
        new Settings(
            Map.of(
                "task",
                "cartpole",
                "method",
                "impec",
                "seed",
                "101",
                "steps",
                "2048",
                "budget",
                "16",
                "dataset.episodes",
                "12",
                "ppo.epochs",
                "2"));
    double alone = SmallBench.alone(settings).policyReturn();
    assertThat(Json.MAPPER.readTree(plainCells).at("/1/returns/1").asDouble()).isEqualTo(alone);
  }

  @Test
  void onlyTheRunsThatReadAChangedKeyAreMadeAgain() throws IOException {
    var bench = new SmallBench(folder);
    bench.seeds = 1;
    bench.run();
    bench.keys.put("impec.chain-size", "30");
    assertThat(bench.run().tally().reused()).isEqualTo(2);
    bench.keys.put("impec.chain-size", "4");
    assertThat(bench.run().tally().reused()).isOne();
    bench.keys.put("teacher", "noisy");
    assertThat(bench.run().tally().reused()).isZero();
    assertThat(bench.stored("experts")).hasSize(1);
    bench.keys.put("ppo.gamma", "0.5");
    assertThat(bench.run().tally().reused()).isZero();
    assertThat(bench.stored("experts")).hasSize(2);
  }

  @Test
  void aKilledSuiteGoesOnToTheSameTable() throws Exception {
    var bench = new SmallBench(folder);
    bench.seeds = SEEDS;
    Process process = bench.start("1/1");
    try {
      while (process.isAlive() && bench.stored("runs").isEmpty()) {
        Thread.sleep(2);
      }
    } finally {
      process.destroyForcibly().waitFor();
    }
    int stored = bench.stored("runs").size();
    BenchJob.Result resumed = bench.run();
    assertThat(resumed.tally().reused()).isEqualTo(stored).isPositive();
    assertThat(SmallBench.cells(resumed)).isEqualTo(plainCells);
    assertThat(bench.warnings).isEmpty();
  }

  @Test
  void shardsThatWriteAtOnceAddUpToThePlainTable() throws Exception {
    var bench = new SmallBench(folder);
    bench.seeds = SEEDS;
    // Five parts cut between the runs of one dataset.
    bench.shard = new Shard(5, 5);
    BenchJob.Result part = bench.run();
    assertThat(part.tally().executed()).isEqualTo(3);
    assertThat(part.missing()).isEqualTo(9);
    assertThat(part.tables()).contains("some are missing");
    assertThat(part.report()).isNull();

    Process other = bench.start("4/5");
    List<BenchRequest> rest =
        Stream.of(1, 2, 3)
            .map(
                i ->
                    new BenchRequest(
                        bench.file.toString(),
                        List.of(),
                        List.of(),
                        SEEDS,
                        Map.of(),
                        new Shard(i, 5),
                        bench.out))
            .toList();
    rest.parallelStream()
        .forEach(request -> BenchJob.run(request, Progress.NONE, bench.warnings::add));
    assertThat(other.waitFor()).isZero();

    bench.shard = null;
    BenchJob.Result merged = bench.run();
    assertThat(merged.tally()).isEqualTo(new Tally(2 * SEEDS, 0, List.of()));
    assertThat(SmallBench.cells(merged)).isEqualTo(plainCells);
    assertThat(bench.warnings).isEmpty();
  }

  @Test
  void damagedFilesAreNamedAndMadeAgain() throws IOException {
    var bench = new SmallBench(folder);
    String before = SmallBench.cells(bench.run());
    List<Path> runs = bench.stored("runs");
    Path expert = bench.stored("experts").getFirst();
    Files.writeString(runs.get(0), Files.readString(runs.get(0)).substring(0, 100));
    Files.writeString(
        runs.get(1), Files.readString(runs.get(1)).replace("\"value\":", "\"value\":1"));
    Files.copy(runs.get(3), runs.get(2), StandardCopyOption.REPLACE_EXISTING);
    Files.writeString(expert, "");

    BenchJob.Result after = bench.run();
    assertThat(after.tally()).isEqualTo(new Tally(3, 3, List.of()));
    assertThat(SmallBench.cells(after)).isEqualTo(before);
    assertThat(bench.warnings).hasSize(4);
    for (Path damaged : List.of(runs.get(0), runs.get(1), runs.get(2), expert)) {
      assertThat(bench.warnings).anyMatch(warning -> warning.startsWith(damaged.toString()));
    }
  }

  @Test
  void aRunFromANewerReleaseIsRefusedAndKept() throws IOException {
    var bench = new SmallBench(folder);
    bench.seeds = 1;
    bench.run();
    Path run = bench.stored("runs").getFirst();
    String newer = Files.readString(run).replace("\"version\":1", "\"version\":2");
    Files.writeString(run, newer);
    assertThatThrownBy(bench::run)
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(run.toString(), "newer");
    assertThat(run).hasContent(newer);
  }

  @Test
  void anotherSuiteInTheFolderSharesRunsAndLeavesTheTables() throws IOException {
    var bench = new SmallBench(folder);
    bench.run();
    String table = Files.readString(bench.out.resolve("small.csv"));
    Path other = Files.copy(bench.out.resolve("small.suite.json"), folder.resolve("other.json"));
    var request =
        new BenchRequest(
            other.toString(), List.of(), List.of("impec"), null, Map.of(), null, bench.out);
    assertThat(BenchJob.run(request, Progress.NONE, bench.warnings::add).tally())
        .isEqualTo(new Tally(3, 0, List.of()));
    assertThat(bench.out.resolve("small.csv")).hasContent(table);
    assertThat(bench.out.resolve("report.html"))
        .hasSameTextualContentAs(bench.out.resolve("other.html"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"report.html", "small.md"})
  void otherFilesAreNotReplaced(String name) throws IOException {
    var bench = new SmallBench(folder);
    Path mine = Files.writeString(Files.createDirectories(bench.out).resolve(name), "mine");
    assertThatThrownBy(bench::run).isInstanceOf(BadInputException.class).hasMessageContaining(name);
    assertThat(mine).hasContent("mine");
  }
}
