package dev.preflab.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class RunCommandTest {
  /** A short training is enough for a dataset on Empty. */
  private static final String QUICK =
      "run --task empty --set steps=30000 --set dataset.episodes=120 --budget 40 --json";

  @TempDir Path folder;

  private Printed preflab(String line) {
    return Printed.in(folder, line);
  }

  @ParameterizedTest
  @ValueSource(strings = {"impec", "robust"})
  @Tag("slow")
  void theStoredSettingsRunItAgainOnAnyNumberOfThreads(String method) throws IOException {
    JsonNode result =
        preflab(QUICK + " --method " + method + " --seed 3 --threads 2 --out @a").json();
    assertThat(result.propertyNames())
        .contains("task", "method", "seed", "planner_return", "policy_return", "seconds");
    assertThat(result.get("queries").asInt()).isEqualTo(40);
    assertThat(result.get("optimal_return").asDouble()).isEqualTo(19);
    preflab("run --config @a/settings.json --threads 1 --json --out @b").json();
    for (String file : List.of("model.json", "policy.json", "audit.json")) {
      assertThat(folder.resolve("b").resolve(file))
          .hasSameBinaryContentAs(folder.resolve("a").resolve(file));
    }

    assertThat(
            preflab("audit @a --json")
                .json()
                .get("features")
                .valueStream()
                .map(feature -> feature.get("name").asString()))
        .contains("x", "y", "water", "action");
    assertThat(preflab("audit @a").out()).contains("What the reward relies on");
    assertThat(
            preflab("policy --task empty --reward @a --steps 2048 --json --out @c")
                .json()
                .get("steps")
                .asInt())
        .isEqualTo(2048);
    assertThat(preflab("policy --task pendulum --reward @a --out @d").err())
        .contains("has no column 'x'");

    String model = Files.readString(folder.resolve("a/model.json"));
    assertThat(preflab(QUICK + " --out @a").err()).contains("already holds another run");
    assertThat(folder.resolve("a/model.json")).hasContent(model);
    Files.writeString(
        folder.resolve("a/model.json"), model.replace("\"version\":4", "\"version\":99"));
    assertThat(preflab("audit @a").err()).contains("newer preflab");
    Files.writeString(folder.resolve("a/model.json"), model.substring(0, model.length() / 2));
    assertThat(preflab("audit @a").err()).contains("model.json", "not valid JSON");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "run --task lawa | did you mean 'lava'",
        "run --task lava --method impek | did you mean 'impec'",
        "run --task lava --teacher orcle | did you mean 'oracle'",
        "run --task lava --set ppo.epoch=3 | did you mean 'ppo.epochs'",
        "run --task lava --set ppo.epochs=few | ppo.epochs must be a whole number",
        "run --task lava --set ppo.gamma=NaN | ppo.gamma must be a finite number",
        "run --task lava --method impec --budget 2 | too small",
        "run --task lava --config @missing.json | no such file",
        "run --task lava --threads 0 | threads",
        "lable episodes.csv | unknown command 'lable'; did you mean 'label",
        "run --tsk lava | did you mean '--task'",
        "run | name a task"
      })
  void badInputGetsOneLineAndWritesNothing(String line, String cause) {
    Printed printed = preflab(line + " --out @out");
    assertThat(printed.code()).isEqualTo(2);
    assertThat(printed.err()).hasLineCount(1).contains(cause);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aFolderThatCannotBeWrittenIsNamed() throws IOException {
    Files.createFile(folder.resolve("file"));
    Printed printed = preflab("run --task lava --out @file/inside");
    assertThat(printed.code()).isEqualTo(2);
    assertThat(printed.err()).hasLineCount(1).contains("cannot write", "inside");
  }

  @Test
  void completionOffersCommandsOptionsAndNames() throws Exception {
    Path script = Files.writeString(folder.resolve("completion"), preflab("completion").out());
    String ask =
        """
        source "$0"
        compopt() { :; }
        offer() {
          COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE="$*"
          _complete_preflab
          echo "${COMPREPLY[*]}"
        }
        offer preflab ben; offer preflab run --no-p; offer preflab run --task pen
        """;
    var bash = new ProcessBuilder(Shared.program("bash").toString(), "-c", ask, script.toString());
    assertThat(bash.start().inputReader().lines())
        .containsExactly("bench", "--no-policy", "pendulum");
  }
}
