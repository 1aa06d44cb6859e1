package dev.preflab.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.core.Names;
import dev.preflab.session.log.LabelExport;
import dev.preflab.testing.Patience;
import dev.preflab.testing.Shared;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Runs the server in a process of its own, which is killed or runs out of room. */
@Tag("slow")
class CrashTest {
  private static final int KILLS = Integer.getInteger("preflab.kills", 4);
  private static final int RATERS = 8;

  @TempDir Path folder;
  private Process server;

  public static void main(String[] arguments) throws IOException {
    try (var session =
        Walks.serve(Walks.assignment(Walks.first(200), "impec", 50_000), Path.of(arguments[0]))) {
      System.out.println(session.url() + " " + session.token());
      System.in.readAllBytes();
    }
  }

  private Client start() throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    server =
        new ProcessBuilder(
                java,
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                CrashTest.class.getName(),
                folder.toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    String[] words = server.inputReader().readLine().split(" ", 2);
    return new Client(words[0], words[1], "");
  }

  @AfterEach
  void kill() throws InterruptedException {
    if (server != null) {
      server.destroyForcibly().waitFor();
    }
  }

  private static String describe(JsonNode question, String rater) {
    return String.join(
        " ",
        question.at("/first/episode").asString(),
        question.at("/first/start").asString(),
        question.at("/second/episode").asString(),
        question.at("/second/start").asString(),
        Walks.better(question),
        rater);
  }

  private List<String> stored() {
    return LabelExport.read(folder).lines().stream()
        .map(
            line ->
                String.join(
                    " ",
                    line.clips().getFirst().episode(),
                    "" + line.clips().getFirst().start(),
                    line.clips().getLast().episode(),
                    "" + line.clips().getLast().start(),
                    Names.kebab(line.answer().toString()),
                    line.rater()))
        .toList();
  }

  /** Answers until told to stop. Like the page, it sends an answer again until it gets a reply. */
  private static void rate(
      String name, AtomicReference<Client> current, AtomicBoolean stop, List<String> acknowledged) {
    JsonNode question = null;
    while (!stop.get() || question != null) {
      var rater = new Client(current.get().url(), current.get().token(), name);
      try {
        if (question == null) {
          question = rater.questionIfReady().orElse(null);
        } else {
          int status = rater.answer(question, Walks.better(question));
          assertThat(status).isIn(200, 409);
          if (status == 200) {
            acknowledged.add(describe(question, name));
          }
          question = null;
        }
      } catch (UncheckedIOException _) {
        Patience.untilTrue("a new server", () -> !current.get().url().equals(rater.url()));
      }
    }
  }

  @Test
  void noAcknowledgedAnswerIsLostOrDoubledByKills()
      throws IOException, InterruptedException, ExecutionException {
    var current = new AtomicReference<>(start());
    var stop = new AtomicBoolean();
    List<String> acknowledged = Collections.synchronizedList(new ArrayList<>());
    var random = new SplittableRandom(0);
    try (var raters = Executors.newFixedThreadPool(RATERS)) {
      List<Future<?>> work = new ArrayList<>();
      IntStream.range(0, RATERS)
          .forEach(
              i -> work.add(raters.submit(() -> rate("rater " + i, current, stop, acknowledged))));
      try {
        for (int kill = 0; kill < KILLS; kill++) {
          int enough = acknowledged.size() + random.nextInt(20, 80);
          Patience.untilTrue("answers", () -> acknowledged.size() >= enough);
          kill();
          List<String> promised = List.copyOf(acknowledged);
          assertThat(stored()).containsAll(promised);
          current.set(start());
        }
      } finally {
        stop.set(true);
      }
      for (Future<?> rater : work) {
        rater.get();
      }
    }
    assertThat(stored().stream().sorted().toList())
        .isEqualTo(acknowledged.stream().sorted().toList());
    System.out.printf(
        "%d kills, %d acknowledged answers, each stored once%n", KILLS, acknowledged.size());
  }

  private void limitFileSize(String bytes) throws IOException, InterruptedException {
    assertThat(
            new ProcessBuilder("prlimit", "--pid", "" + server.pid(), "--fsize=" + bytes + ":")
                .start()
                .waitFor())
        .isZero();
  }

  @Test
  void aDiskThatTakesNoMoreGivesAnErrorAndNoAcknowledgement()
      throws IOException, InterruptedException {
    Shared.need(Files.isExecutable(Path.of("/usr/bin/prlimit")), "prlimit, from util-linux");
    Client rater = start();
    rater.teach(3);
    JsonNode question = rater.question();
    limitFileSize("1");
    assertThat(rater.answer(question, "tie")).isEqualTo(507);
    assertThat(rater.get("status").path("answered").asInt()).isEqualTo(3);
    assertThat(stored()).hasSize(3);

    limitFileSize("unlimited");
    assertThat(rater.teach(10).getFirst()).isEqualTo(question);
    kill();
    assertThat(stored()).hasSize(13);
  }
}
