package dev.preflab.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.storage.Json;
import dev.preflab.testing.Patience;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A rater that uses the API. */
public record Client(String url, String token, String rater) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  public Client(Walks.Serving session, String rater) {
    this(session.url(), session.token(), rater);
  }

  public static HttpResponse<String> send(HttpRequest.Builder request) {
    try {
      return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  public HttpRequest.Builder request(String call) {
    String query =
        rater.isEmpty() ? "" : "?rater=" + URLEncoder.encode(rater, StandardCharsets.UTF_8);
    return HttpRequest.newBuilder(URI.create(url + "api/" + call + query))
        .header("Authorization", "Bearer " + token);
  }

  public HttpResponse<String> post(String call, String body) {
    return send(request(call).POST(HttpRequest.BodyPublishers.ofString(body)));
  }

  public JsonNode get(String call) {
    return Json.MAPPER.readTree(send(request(call)).body());
  }

  public Optional<JsonNode> questionIfReady() {
    return Optional.of(get("question")).filter(JsonNode::isObject);
  }

  public JsonNode question() {
    return Patience.until("a question", this::questionIfReady);
  }

  /** Returns the status code. */
  public int answer(JsonNode question, String choice) {
    return post("answer", "{\"id\": %s, \"choice\": \"%s\"}".formatted(question.path("id"), choice))
        .statusCode();
  }

  /** Answers this many questions rightly, and returns them. */
  public List<JsonNode> teach(int count) {
    List<JsonNode> questions = new ArrayList<>();
    while (questions.size() < count) {
      questions.add(question());
      assertThat(answer(questions.getLast(), Walks.better(questions.getLast()))).isEqualTo(200);
    }
    return questions;
  }
}
