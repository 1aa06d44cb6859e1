package dev.preflab.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.preflab.api.Labelling;
import dev.preflab.api.LearnedPolicy;
import dev.preflab.api.Preflab;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Folders that commit c0b4088 wrote, less their reports, beside what its {@code labels} and {@code
 * score} gave for them. Every later release must open them, so never write them anew.
 */
@Tag("slow")
class SecondReleaseTest {
  @TempDir Path folder;

  @BeforeEach
  void copy() throws IOException {
    PathUtils.copyDirectory(Shared.root().resolve("app/src/test/resources/c0b4088"), folder);
  }

  private Printed preflab(String line) {
    return Printed.in(folder, line);
  }

  @ParameterizedTest
  @CsvSource({"label, episodes", "learn, episodes", "run, swings", "teach-human, swings"})
  void aRewardGivesTheSameScoresAndCanBeAudited(String run, String data) throws IOException {
    preflab("score @%s @%s.csv --out @now.csv --json".formatted(run, data)).json();
    assertThat(rewards("now.csv")).containsExactly(rewards(run + ".scores.csv"), within(1e-4));
    assertThat(preflab("audit @" + run + " --json").json().get("features")).isNotEmpty();
    preflab("export @" + run + " --out @reward.onnx --json").json();
  }

  private double[] rewards(String file) throws IOException {
    return Files.readAllLines(folder.resolve(file)).stream()
        .skip(1)
        .mapToDouble(line -> Double.parseDouble(line.split(",", -1)[2]))
        .toArray();
  }

  @ParameterizedTest
  @ValueSource(strings = {"label", "teach", "teach-human"})
  void theAnswersAreTheSameAndReadingLeavesThemAlone(String run) throws IOException {
    byte[] before = Files.readAllBytes(folder.resolve(run + "/labels.sqlite"));
    assertThat(folder.resolve(run + ".csv")).hasContent(preflab("labels @" + run).out());
    assertThat(folder.resolve(run + "/labels.sqlite")).hasBinaryContent(before);
  }

  @Test
  void aPolicyOpens() {
    assertThat(LearnedPolicy.load(folder.resolve("run")).act(1, 0, 0)[0]).isBetween(-2f, 2f);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLabellingGoesOnWithItsSettingsEvenIfTheDataHasGainedAColumn(boolean gained)
      throws IOException {
    Path data = folder.resolve("episodes.csv");
    if (gained) {
      Files.write(
          data,
          Files.readAllLines(data).stream()
              .map(line -> line + (line.startsWith("episode") ? ",size" : "," + line.length()))
              .toList());
    }
    try (Labelling labelling =
        Preflab.withDefaults()
            .data(List.of(data))
            .set("probes", false)
            .label(folder.resolve("label"))) {
      assertThat(labelling.exchanges())
          .filteredOn(exchange -> exchange.answer() != null)
          .hasSize(13);
      for (var next = labelling.ask(); next.isPresent(); next = labelling.ask()) {
        labelling.answer(next.get(), Choice.FIRST);
      }
      assertThat(labelling.reward().orElseThrow().spaces().observationNames())
          .hasSize(gained ? 3 : 2)
          .doesNotContain("leak");
    }
    assertThat(preflab("labels @label").out())
        .startsWith(Files.readString(folder.resolve("label.csv")))
        .hasLineCount(25);
  }

  @Test
  void aSimulatedRunThatWasKilledGoesOn() throws IOException {
    assertThat(preflab("teach --out @teach --json").json().get("queries").asInt()).isEqualTo(16);
    assertThat(preflab("labels @teach").out())
        .startsWith(Files.readString(folder.resolve("teach.csv")))
        .hasLineCount(17);
  }

  @Test
  void aRunThatPeopleStoppedGoesOn() throws IOException {
    Path run = folder.resolve("teach-human");
    assertThat(Preflab.withDefaults().teach(_ -> Choice.FIRST, run).queries()).isEqualTo(16);
    assertThat(preflab("labels @teach-human").out())
        .startsWith(Files.readString(folder.resolve("teach-human.csv")))
        .hasLineCount(17);
  }
}
