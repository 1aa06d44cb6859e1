package dev.preflab.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Folders that release 0.1.0 wrote. Every later one must open them, so never write them anew. */
class FirstReleaseTest {
  @TempDir Path folder;

  @BeforeEach
  void copyFixtures() throws IOException {
    PathUtils.copyDirectory(Shared.root().resolve("app/src/test/resources"), folder);
    PathUtils.copyDirectory(
        Shared.root().resolve("api/src/test/resources/teach-v1"), folder.resolve("teach-v1"));
    Files.writeString(
        folder.resolve("steps.csv"),
        "episode,cos_angle,sin_angle,angular_velocity,action_torque\nup,1,0,0,0.5\ndown,-1,0,0,0.5\n");
  }

  private Printed preflab(String line) {
    return Printed.in(folder, line);
  }

  @Test
  void aRewardIsAuditedScoredAndExported() {
    JsonNode audit = preflab("audit @run-v1 --json").json();
    assertThat(audit.get("true_correlation").asDouble()).isGreaterThan(0.9);
    assertThat(audit.at("/features/0/name").asString()).isEqualTo("cos_angle");
    JsonNode scored = preflab("score @run-v1 @steps.csv --out @scored.csv --json").json();
    assertThat(scored.at("/best/0/episode").asString()).isEqualTo("up");
    preflab("export @run-v1 --out @reward.onnx --json").json();
    assertThat(folder.resolve("reward.onnx")).isNotEmptyFile();
  }

  @Test
  void aRunsSettingsRunItAgain() {
    JsonNode again = preflab("run --config @run-v1/settings.json --out @again --json").json();
    assertThat(again.get("queries").asInt()).isEqualTo(30);
  }

  @Test
  void aPolicyIsExported() {
    JsonNode exported = preflab("export @policy-v1 --policy --out @policy.onnx --json").json();
    assertThat(exported.get("observation_names")).hasSize(4);
  }

  @ParameterizedTest
  @CsvSource({
    "run-v1/model.json, score @run-v1 @steps.csv --out @scored.csv",
    "run-v1/evidence.json, audit @run-v1",
    "run-v1/settings.json, run --config @run-v1/settings.json --out @again",
    "policy-v1/policy.json, export @policy-v1 --policy --out @policy.onnx",
    "teach-v1/checkpoint.json, teach --budget 12 --out @teach-v1"
  })
  void aFileFromANewerReleaseIsRefusedAndLeftAlone(String name, String line) throws IOException {
    Path file = folder.resolve(name);
    String newer = Files.readString(file).replaceFirst("\"version\" ?: ?1", "\"version\":99");
    Files.writeString(file, newer);
    Printed printed = preflab(line);
    assertThat(printed.code()).isEqualTo(2);
    assertThat(printed.err()).hasLineCount(1).contains(name, "newer preflab");
    assertThat(file).hasContent(newer);
  }
}
