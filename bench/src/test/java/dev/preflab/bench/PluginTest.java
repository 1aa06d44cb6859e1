package dev.preflab.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preflab.bench.results.CellResult;
import dev.preflab.core.BadInputException;
import dev.preflab.core.Settings;
import dev.preflab.session.catalogue.Catalogue;
import dev.preflab.session.folder.SettingsFile;
import dev.preflab.session.offline.RunScores;
import dev.preflab.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginTest {
  @TempDir Path folder;

  @Test
  void theExampleStrategyGetsItsColumnAndLearnsTheExampleTask() throws IOException {
    assertThat(
            Files.readAllLines(
                Shared.root()
                    .resolve("examples/plugin/src/main/java/example/DuellingThompson.java")))
        .hasSizeLessThanOrEqualTo(50);
    var bench =
        new SmallBench(
            folder,
            """
            {"tasks": ["corridor"], "methods": ["baseline"], "seeds": 1, "first-seed": 0,
             "settings": {"budget": 200, "dataset.episodes": 100, "reward.learning-rate": 0.01}}
            """);
    bench.keys.put("plugins", PluginJars.example(folder).toString());
    List<CellResult> cells = bench.run().cells();
    assertThat(cells).extracting(CellResult::method).containsExactly("baseline", "thompson");
    assertThat(cells.getLast().metrics()).containsEntry("queries", 200.0);
    // The best return is 17.
    assertThat(cells.getLast().main().mean()).isGreaterThan(12);
  }

  @Test
  void aRunStoresItsPlugInWithItsSettings() throws IOException {
    var settings =
        new Settings(
            Map.of(
                "plugins",
                PluginJars.example(folder).toString(),
                "task",
                "corridor",
                "method",
                "thompson",
                "budget",
                "20",
                "steps",
                "2048"));
    RunScores first = SmallBench.alone(settings);
    SettingsFile.write(folder, settings);
    var stored = new Settings(SettingsFile.read(folder.resolve("settings.json")));
    assertThat(SmallBench.alone(stored)).isEqualTo(first);
  }

  @Test
  @Tag("slow")
  void aRunThatThrowsStopsNoOtherAndOnlyChangedCodeRunsAgain() throws IOException {
    var bench = new SmallBench(folder);
    bench.seeds = 2;
    bench.methods = List.of("mine", "baseline");
    Path jar =
        PluginJars.strategy(folder, "mine", "throw new IllegalStateException(\"unfinished\");");
    bench.keys.put("plugins", jar.toString());
    BenchJob.Result broken = bench.run();
    assertThat(broken.tally().executed()).isEqualTo(2);
    assertThat(broken.tally().errors()).extracting(Tally.Failure::seed).containsExactly(100L, 101L);
    assertThat(bench.warnings)
        .hasSize(2)
        .allMatch(line -> line.contains("unfinished") && line.contains("Mine.java"));
    assertThat(bench.out.resolve("report.html")).exists();

    String body = "return List.of();";
    bench.keys.put(
        "plugins", PluginJars.strategy(folder.resolve("fixed"), "mine", body).toString());
    assertThat(bench.run().tally()).isEqualTo(new Tally(2, 2, List.of()));
    bench.keys.put(
        "plugins", PluginJars.strategy(folder.resolve("rebuilt"), "mine", body).toString());
    assertThat(bench.run().tally()).isEqualTo(new Tally(4, 0, List.of()));
    bench.keys.put(
        "plugins",
        PluginJars.strategy(folder.resolve("changed"), "mine", "situation.wanted(); " + body)
            .toString());
    assertThat(bench.run().tally()).isEqualTo(new Tally(2, 2, List.of()));
  }

  @Test
  void aBadJarIsNamed() throws IOException {
    Path unregistered =
        PluginJars.strategy(folder.resolve("bare"), "mine", "return null;")
            .resolveSibling("classes");
    Map.of(
            folder.resolve("absent.jar"),
            "no such file",
            Files.writeString(folder.resolve("text.jar"), "text"),
            "cannot be read",
            unregistered,
            "registers nothing",
            unregistered.resolveSibling("resources"),
            "cannot be loaded",
            PluginJars.strategy(folder.resolve("clash"), "impec", "return null;"),
            "already taken")
        .forEach(
            (jar, cause) ->
                assertThatThrownBy(() -> Catalogue.of(Settings.defaults().with("plugins", jar)))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContainingAll(jar.toString(), cause));
  }
}
