package dev.preflab.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preflab.core.BadInputException;
import dev.preflab.labelling.server.Address;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.storage.readers.VideoReference;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class PageServerTest {
  @TempDir static Path folder;
  private static Walks.Serving session;
  private static Client client;

  @BeforeAll
  static void serve() throws IOException {
    Dataset data = Walks.first(4);
    Path link =
        Files.createSymbolicLink(
            folder.resolve("link.mp4"),
            Files.writeString(folder.resolve("notes.txt"), "private notes"));
    List<VideoReference> cameras =
        List.of(
            new VideoReference("real", Path.of("src/test/resources/numbered-frames.mp4"), 0, 20),
            new VideoReference("not a video", link, 0, 20));
    Map<Episode, List<VideoReference>> videos =
        data.episodes().stream().collect(Collectors.toMap(e -> e, _ -> cameras));
    var address = new Address(Address.LOOPBACK, 0, List.of("proxy.test"));
    session = Walks.serve(new Walks.Assignment(data, videos, "baseline", 10), folder, address);
    client = new Client(session, "");
  }

  @AfterAll
  static void stop() {
    session.close();
  }

  private static HttpRequest.Builder bare(String path) {
    return HttpRequest.newBuilder(URI.create(session.url()).resolve(path));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/",
        "/wrong/",
        "/wrong/main.js",
        "/wrong/media/x",
        "/api/question",
        "api/question",
        "api/setup",
        "api/status",
        "api/review"
      })
  void nothingIsServedWithoutTheToken(String path) {
    assertThat(Client.send(bare(path)).statusCode()).isEqualTo(401);
    assertThat(Client.send(bare(path).header("Authorization", "Bearer wrong")).statusCode())
        .isEqualTo(401);
  }

  @ParameterizedTest
  @CsvSource({
    "localhost:9999, , 200",
    "localhost:9999, http://localhost:9999, 200",
    "[::1]:80, , 200",
    "proxy.test, https://proxy.test, 200",
    "localhost:9999, http://localhost:1234, 403",
    "localhost:9999, null, 403",
    "other.test, , 403",
    "localhost.other.test, http://localhost.other.test, 403"
  })
  void checksTheHostAndTheOriginButNotThePort(String host, String origin, int status)
      throws IOException {
    // The JDK's client will not send a Host header of one's choice.
    try (var socket =
        new Socket(InetAddress.getLoopbackAddress(), URI.create(session.url()).getPort())) {
      String request =
          "GET /api/status HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\n%s\r\n"
              .formatted(host, session.token(), origin == null ? "" : "Origin: " + origin + "\r\n");
      socket.getOutputStream().write(request.getBytes(StandardCharsets.UTF_8));
      assertThat(new String(socket.getInputStream().readNBytes(12), StandardCharsets.UTF_8))
          .isEqualTo("HTTP/1.1 " + status);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"id\": 0, \"choice\": \"left\"} | 400 | unknown choice",
        "{\"id\": 0, \"choice\": 1} | 400 | unknown choice",
        "{\"id\": 0.5, \"choice\": \"tie\"} | 400 | id",
        "{\"id\": 0, \"choice\": \"tie\", \"rater\": \"a\\nb\"} | 400 | one line",
        "{\"id\": 99, \"choice\": \"tie\"} | 404 | no question 99",
        "id=0 | 400 | not valid JSON",
        "'' | 400 | id"
      })
  void aBadAnswerIsRefusedWithItsCause(String body, int status, String cause) {
    HttpResponse<String> reply = client.post("answer", body);
    assertThat(reply.statusCode()).isEqualTo(status);
    assertThat(reply.body()).contains(cause);
    assertThat(client.get("status").path("answered").asInt()).isZero();
  }

  @Test
  void aQuestionHoldsNoTrueReward() {
    assertThat(client.question().toString()).contains("observations").doesNotContain("987654");
  }

  @Test
  void servesVideosInRangesAndNoOtherFile() {
    JsonNode footage = client.question().at("/first/footage");
    HttpResponse<String> part =
        Client.send(
            bare("media/" + footage.at("/0/media").asString()).header("Range", "bytes=4-7"));
    assertThat(part.statusCode()).isEqualTo(206);
    assertThat(part.body()).isEqualTo("ftyp");
    for (String path :
        List.of(
            "media/" + footage.at("/1/media").asString(),
            "media/notes.txt",
            "labels.sqlite",
            "Gate.class",
            "media/..%2Fnotes.txt")) {
      assertThat(Client.send(bare(path)).statusCode()).as(path).isIn(400, 404);
    }
  }

  @Test
  void aPortInUseIsBadInputAndLeavesTheFolderFree() {
    var taken = new Address(Address.LOOPBACK, URI.create(session.url()).getPort(), List.of());
    Walks.Assignment work = Walks.assignment(Walks.first(4), "baseline", 10);
    assertThatThrownBy(() -> Walks.serve(work, folder.resolve("second"), taken))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("port " + taken.port(), "in use");
    Walks.serve(work, folder.resolve("second")).close();
  }
}
