package dev.preflab.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preflab.core.BadInputException;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.methods.Method;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.rl.Dataset;
import dev.preflab.session.log.LabelExport;
import dev.preflab.storage.Evidence;
import dev.preflab.storage.datasets.LabelCsv;
import dev.preflab.testing.Patience;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class LabellingTest {
  @TempDir Path folder;

  static Stream<String> methods() {
    return Methods.all().stream().map(Method::name);
  }

  @ParameterizedTest
  @MethodSource("methods")
  @Tag("slow")
  void everyMethodSpendsItsBudgetAndSavesARewardWithEveryAnswer(String method) {
    try (var session = Walks.serve(Walks.assignment(Walks.first(20), method, 16), folder)) {
      var script = new Client(session, "");
      script.teach(16);
      assertThat(script.questionIfReady()).isEmpty();
      assertThat(script.get("status").path("finished").asBoolean()).isTrue();
    }
    assertThat(Evidence.load(folder).data().preferences())
        .hasSize(16)
        .allMatch(p -> (Walks.worth(p.first()) > Walks.worth(p.second())) == (p.target() == 1));
    assertThat(folder.resolve("report.html")).exists();
  }

  @Test
  @Tag("slow")
  void theLiveViewRanksClipsAsTheAnswersDo() {
    try (var session =
        Walks.serve(Walks.assignment(Walks.first(20), "baseline-converged", 50), folder)) {
      var rater = new Client(session, "ann");
      assertThat(rater.get("review").path("answers").asInt()).isZero();
      for (int answers : new int[] {20, 40}) {
        rater.teach(20);
        Patience.untilTrue("a fit", () -> rater.get("review").path("answers").asInt() == answers);
      }
      JsonNode review = rater.get("review");
      assertThat(review.at("/best/0/clip/observations/9/0").asDouble()).isGreaterThan(0.3);
      assertThat(review.at("/worst/0/clip/observations/9/0").asDouble()).isLessThan(-0.3);
      assertThat(review.at("/stability/unchanged").asDouble()).isBetween(0.7, 1.0);
    }
  }

  @Test
  void theLiveViewShowsTheAuditOfTheFinalReward() {
    try (var session =
        Walks.serve(Walks.assignment(Walks.first(20), "baseline-converged", 30), folder)) {
      var rater = new Client(session, "ann");
      rater.teach(30);
      Patience.untilTrue(
          "an audit that names x",
          () -> rater.get("review").at("/features/0/name").asString("").equals("x"));
      assertThat(rater.get("review").at("/findings/0/text").asString()).isNotBlank();
    }
  }

  /** Returns the exported answers with each episode as the hash of its content. */
  private List<List<Object>> exported(Dataset data) throws IOException {
    String csv = LabelExport.read(folder).csv();
    return LabelCsv.read(Files.writeString(folder.resolve("export.csv"), csv), data, _ -> {})
        .feedback()
        .stream()
        .map(Preference.class::cast)
        .map(
            a ->
                List.<Object>of(
                    a.first().episode().contentHash(),
                    a.first().start(),
                    a.second().episode().contentHash(),
                    a.second().start(),
                    a.target()))
        .toList();
  }

  @Test
  @Tag("slow")
  void answersStayWithTheirEpisodesThroughReorderingRemovalAndReturn() throws IOException {
    Dataset original = Walks.first(8);
    try (var session = Walks.serve(Walks.assignment(original, "impec", 20), folder)) {
      new Client(session, "ann").teach(16);
    }
    List<List<Object>> given = exported(original);
    String removed = original.episodes().get(2).contentHash();
    List<List<Object>> remaining =
        given.stream().filter(answer -> !answer.contains(removed)).toList();
    assertThat(remaining.size()).isBetween(1, 15);

    Dataset changed = Walks.numbered(IntStream.of(9, 7, 6, 5, 4, 3, 1, 0, 8));
    try (var session = Walks.serve(Walks.assignment(changed, "impec", 20), folder)) {
      var rater = new Client(session, "ann");
      assertThat(exported(changed)).isEqualTo(remaining);
      assertThat(rater.get("status").path("set_aside").asInt()).isEqualTo(16 - remaining.size());
      rater.teach(20 - remaining.size());
    }

    Dataset all = Walks.first(10);
    Walks.serve(Walks.assignment(all, "impec", 20), folder).close();
    assertThat(exported(all)).containsAll(given).hasSize(36 - remaining.size());
  }

  @Test
  void aRewardThatCannotBeSavedEndsTheLabellingAndCostsNoAnswer() throws IOException {
    var session = Walks.serve(Walks.assignment(Walks.first(8), "baseline", 10), folder);
    var rater = new Client(session, "ann");
    rater.teach(1);
    Patience.untilTrue("a reward", () -> rater.get("review").path("answers").asInt() == 1);
    Files.delete(folder.resolve("model.json"));
    Files.createDirectories(folder.resolve("model.json/in-the-way"));
    rater.teach(1);
    assertThatThrownBy(session.labelling()::await)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("model.json");
    assertThatThrownBy(session::close).hasMessageContaining("cannot write");
    assertThat(LabelExport.read(folder).lines()).hasSize(2);
  }

  @Test
  void undoingTheOnlyAnswerRemovesTheReward() {
    try (var session = Walks.serve(Walks.assignment(Walks.first(8), "robust", 10), folder)) {
      var rater = new Client(session, "ann");
      JsonNode question = rater.teach(1).getFirst();
      Patience.untilTrue("a reward", () -> Files.exists(folder.resolve("model.json")));
      rater.post("undo", "{\"id\": %s}".formatted(question.path("id")));
    }
    assertThat(folder.toFile().list()).containsOnly("labels.sqlite", "settings.json", ".lock");
  }

  @Test
  void opensAStoreOfVersionOne() throws IOException {
    Files.copy(Path.of("src/test/resources/labels-v1.sqlite"), folder.resolve("labels.sqlite"));
    try (var session = Walks.serve(Walks.assignment(Walks.first(12), "baseline", 10), folder)) {
      assertThat(new Client(session, "ann").get("status").path("answered").asInt()).isEqualTo(3);
    }
    assertThat(LabelExport.read(folder).lines())
        .extracting(LabelCsv.Line::rater)
        .containsOnly("ann");
  }
}
