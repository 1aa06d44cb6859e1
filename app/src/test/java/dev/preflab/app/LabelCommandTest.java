package dev.preflab.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.storage.Json;
import dev.preflab.storage.SavedModel;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** {@code label} ends only by a signal, so it runs in a process of its own. */
class LabelCommandTest {
  @TempDir Path folder;
  private final HttpClient http = HttpClient.newHttpClient();
  private Path episodes;
  private Process server;

  @BeforeEach
  void writeEpisodes() throws IOException {
    var random = new SplittableRandom(0);
    String rows =
        IntStream.range(0, 200)
            .mapToObj(
                row ->
                    "=walk %d,%s,%s\n".formatted(row / 10, random.nextFloat(), random.nextFloat()))
            .collect(Collectors.joining());
    episodes = Files.writeString(folder.resolve("episodes.csv"), "episode,height,noise\n" + rows);
  }

  @AfterEach
  void stop() throws InterruptedException {
    if (server != null) {
      server.toHandle().destroy();
      server.waitFor();
    }
  }

  private JsonNode label(String... options) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "label",
                "episodes.csv",
                "--port",
                "0",
                "--json"));
    command.addAll(List.of(options));
    server =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    return Json.MAPPER.readTree(server.inputReader().readLine());
  }

  private void answer(JsonNode started, int count) throws IOException, InterruptedException {
    URI page = URI.create(started.path("url").asString());
    var request =
        HttpRequest.newBuilder()
            .header("Authorization", "Bearer " + started.path("token").asString());
    for (int answered = 0; answered < count; ) {
      var question =
          http.send(
              request.uri(page.resolve("api/question")).GET().build(),
              HttpResponse.BodyHandlers.ofString());
      if (question.statusCode() != 204) {
        String body =
            "{\"id\": %s, \"choice\": \"first\"}"
                .formatted(Json.MAPPER.readTree(question.body()).path("id"));
        request.uri(page.resolve("api/answer")).POST(HttpRequest.BodyPublishers.ofString(body));
        assertThat(http.send(request.build(), HttpResponse.BodyHandlers.discarding()).statusCode())
            .isEqualTo(200);
        answered++;
      }
    }
  }

  private static String run(int exitCode, Object... arguments) {
    String[] words = Stream.of(arguments).map(String::valueOf).toArray(String[]::new);
    var printed = new StringWriter();
    var writer = new PrintWriter(printed);
    assertThat(Main.commandLine(words).setOut(writer).setErr(writer).execute(words))
        .as("%s", printed)
        .isEqualTo(exitCode);
    return printed.toString();
  }

  @Test
  @Tag("slow")
  void resumesWithoutAnOutAndLeavesAFolderThatTheOthersOpen()
      throws IOException, InterruptedException {
    JsonNode first = label("--budget", "5");
    answer(first, 5);
    stop();
    Path out = folder.resolve(first.path("out").asString());
    assertThat(SavedModel.load(out).provenance().labels()).isEqualTo(5);

    JsonNode second = label("--exclude", "noise", "--budget", "10");
    assertThat(second.path("token")).isEqualTo(first.path("token"));
    answer(second, 3);
    assertThat(run(0, "labels", out, "--json")).contains("\"labels\":8");
    stop();
    assertThat(SavedModel.load(out).model().spaces().observationNames()).containsExactly("height");
    assertThat(out.resolve("report.html")).exists();
    run(0, "score", out, episodes, "--out", folder.resolve("scores.csv"));

    String csv = run(0, "labels", out);
    assertThat(csv.lines()).hasSize(9).noneMatch(line -> line.startsWith("="));
    Path labels = Files.writeString(folder.resolve("labels.csv"), csv);
    assertThat(
            run(
                0,
                "learn",
                episodes,
                "--labels",
                labels,
                "--out",
                folder.resolve("again"),
                "--json"))
        .contains("\"labels\":8");
    assertThat(run(2, "label", episodes, "--out", folder.resolve("again")))
        .contains("already holds another run");
  }

  @Test
  void badInputGetsOneLineAndLeavesNoFolder() {
    Path out = folder.resolve("out");
    assertThat(run(2, "label", episodes, "--out", out, "--clip-length", "11"))
        .contains("--clip-length")
        .hasLineCount(1);
    assertThat(run(2, "label", episodes, "--out", out, "--videos", folder.resolve("none.csv")))
        .contains("no such file");
    assertThat(run(2, "label", episodes, "--out", out, "--port", "70000")).contains("port");
    assertThat(run(2, "labels", out)).contains("no labels.sqlite").hasLineCount(1);
    assertThat(out).doesNotExist();
  }
}
