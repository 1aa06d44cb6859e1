package dev.preflab.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.storage.Json;
import dev.preflab.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class PythonExamplesTest {
  private static final Path EXAMPLES = Shared.root().resolve("examples/python");

  @TempDir Path folder;

  @BeforeEach
  void needPython() {
    Shared.python();
  }

  private static JsonNode preflab(int exitCode, Object... arguments) {
    String[] words =
        Stream.concat(Stream.of(arguments).map(String::valueOf), Stream.of("--json"))
            .toArray(String[]::new);
    Printed printed = Printed.by(words);
    assertThat(printed.code()).as(printed.err()).isEqualTo(exitCode);
    return Json.MAPPER.readTree(printed.out());
  }

  private static JsonNode python(Object... arguments) throws IOException {
    var command =
        new ProcessBuilder(
            Stream.concat(Stream.of(Shared.python()), Stream.of(arguments).map(String::valueOf))
                .toList());
    command.environment().put("OMP_NUM_THREADS", "1");
    return Json.MAPPER.readTree(
        command.redirectError(ProcessBuilder.Redirect.INHERIT).start().getInputStream());
  }

  @Test
  void theTorchMethodLearnsFromAFile() throws IOException {
    assertThat(Files.readAllLines(EXAMPLES.resolve("torch_method.py")))
        .hasSizeLessThanOrEqualTo(60);
    var random = new SplittableRandom(0);
    String rows =
        IntStream.range(0, 400)
            .mapToObj(
                row ->
                    "%d,%2$s,%3$s,%2$s\n"
                        .formatted(row / 5, random.nextFloat(), random.nextFloat()))
            .collect(Collectors.joining());
    Path data =
        Files.writeString(folder.resolve("episodes.csv"), "episode,height,noise,reward\n" + rows);
    JsonNode result =
        preflab(
            0,
            "learn",
            data,
            "--teacher",
            "oracle",
            "--budget",
            60,
            "--folds",
            2,
            "--threads",
            1,
            "--method",
            "py:" + EXAMPLES.resolve("torch_method.py") + ":Heads",
            "--out",
            folder.resolve("out"));
    assertThat(result.get("cv_accuracy").asDouble()).isGreaterThan(0.75);
    assertThat(folder.resolve("out/report.html")).content().contains("lives in your Python class");
  }

  @Test
  void benchRepeatsAnEditedMethodAndGoesOnPastOneThatRaises() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("mine.py"),
            """
        class Neighbours:
            base = "christiano"
            def propose(self, data, count):
                return [(i, i + 1) for i in range(len(data.asked), len(data.asked) + count)]
        class Broken(Neighbours):
            def propose(self, data, count):
                return 1 / 0
        """);
    Path suite =
        Files.writeString(
            folder.resolve("suite.json"),
            """
        {"kind": "online", "tasks": ["pendulum"], "methods": ["true-reward"], "seeds": 2,
         "settings": {"steps": 4000, "budget": 12, "teach.rounds": 2, "teach.evaluation-episodes": 2}}
        """);
    Function<String, Object[]> bench =
        name ->
            new Object[] {
              "bench",
              suite,
              "--methods",
              "true-reward,py:" + file + ":" + name,
              "--threads",
              1,
              "--out",
              folder.resolve("out")
            };
    assertThat(preflab(0, bench.apply("Neighbours")).at("/cells/1/p_value").asDouble())
        .isBetween(0.0, 1.0);
    assertThat(preflab(0, bench.apply("Neighbours")).get("reused").asInt()).isEqualTo(4);
    Files.writeString(file, "# edited\n", StandardOpenOption.APPEND);
    assertThat(preflab(0, bench.apply("Neighbours")).get("reused").asInt()).isEqualTo(2);
    JsonNode broken = preflab(1, bench.apply("Broken"));
    assertThat(broken.at("/cells/0/returns")).hasSize(2);
    assertThat(broken.toString()).contains("Broken.propose(): ZeroDivisionError");
  }

  @Test
  void aTaughtPolicyRunsAsOnnx() throws IOException {
    Path run = folder.resolve("run");
    double taught =
        preflab(
                0,
                "teach",
                "--task",
                "cartpole",
                "--budget",
                100,
                "--steps",
                40_000,
                "--set",
                "teach.rounds=4",
                "--set",
                "teach.evaluation-episodes=10",
                "--out",
                run)
            .get("policy_return")
            .asDouble();
    preflab(0, "export", run, "--policy", "--out", folder.resolve("policy.onnx"));
    assertThat(taught).isGreaterThan(150);
    assertThat(
            python(EXAMPLES.resolve("play_policy.py"), "CartPole-v1", folder.resolve("policy.onnx"))
                .get("true_return")
                .asDouble())
        .isGreaterThan(150);
  }

  @Test
  void theManualsSnippetAddsColumnsThatOldAnswersStillFit() throws Exception {
    String page = Files.readString(Shared.root().resolve("docs/python.md"));
    String snippet = page.split("## When raters see more", -1)[1].split("```(python)?\n", -1)[1];
    String recording =
        """
        import numpy as np, pandas as pd
        random = np.random.default_rng(0)
        hand = pd.DataFrame(random.random((200, 3)), columns=["hand_x", "hand_y", "hand_z"])
        hand.assign(episode=np.arange(200) // 10).to_csv("episodes.csv", index=False)
        np.save("cube_positions.npy", random.random((200, 3)))
        """;
    var script = new ProcessBuilder(Shared.python(), "-c", recording + snippet);
    script.directory(folder.toFile()).redirectError(ProcessBuilder.Redirect.INHERIT);
    assertThat(script.start().waitFor()).isZero();
    Path data = folder.resolve("with-cube.csv");
    assertThat(preflab(0, "inspect", data).get("observation_size").asInt()).isEqualTo(3 + 4);
    Path labels =
        Files.writeString(
            folder.resolve("labels.csv"),
            "first_episode,second_episode,choice\n0,1,first\n2,19,second\n");
    JsonNode learned = preflab(0, "learn", data, "--labels", labels, "--out", folder.resolve("r"));
    assertThat(learned.get("labels").asInt()).isEqualTo(2);
  }
}
