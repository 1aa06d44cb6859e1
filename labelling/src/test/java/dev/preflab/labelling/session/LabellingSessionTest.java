package dev.preflab.labelling.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Seeds;
import dev.preflab.labelling.Client;
import dev.preflab.labelling.Walks;
import dev.preflab.labelling.server.Address;
import dev.preflab.preferences.audit.Audit;
import dev.preflab.preferences.audit.Auditor;
import dev.preflab.preferences.methods.Method;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.rl.Dataset;
import dev.preflab.storage.datasets.LabelCsv;
import dev.preflab.testing.Patience;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class LabellingSessionTest {
  @TempDir Path folder;

  static Stream<String> methods() {
    return Methods.all().stream().map(Method::name);
  }

  @ParameterizedTest
  @MethodSource("methods")
  void everyMethodSpendsItsBudgetAndSavesARewardWithEveryAnswer(String method) {
    var saved = new AtomicReference<Fit>();
    Assignment work = Walks.assignment(Walks.first(20), method, 16);
    try (var session =
        new LabellingSession(work, folder, Address.anyLocalPort(), saved::set, _ -> {})) {
      var script = new Client(session, "");
      script.teach(16);
      assertThat(script.questionIfReady()).isEmpty();
      assertThat(script.get("status").path("finished").asBoolean()).isTrue();
    }
    assertThat(saved.get().exchanges()).hasSize(16);
    assertThat(saved.get().data().preferences())
        .allMatch(p -> (Walks.worth(p.first()) > Walks.worth(p.second())) == (p.target() == 1));
  }

  @Test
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
    var keeper =
        new Keeper() {
          private volatile Fit latest;

          @Override
          public void save(Fit fit) {
            latest = fit;
          }

          @Override
          public Optional<Audit> report() {
            return Optional.of(Auditor.audit(latest.model(), latest.data(), null, new Seeds(0)));
          }
        };
    Assignment work = Walks.assignment(Walks.first(20), "baseline-converged", 30);
    try (var session =
        new LabellingSession(work, folder, Address.anyLocalPort(), keeper, _ -> {})) {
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
    return LabelCsv.read(Files.writeString(folder.resolve("export.csv"), csv), data).stream()
        .map(
            a ->
                List.<Object>of(
                    a.first().episode().contentHash(),
                    a.first().start(),
                    a.second().episode().contentHash(),
                    a.second().start(),
                    a.choice()))
        .toList();
  }

  @Test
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
  void aRewardThatCannotBeSavedIsReportedAndCostsNoAnswer() {
    Keeper failing =
        _ -> {
          throw new BadInputException("no room");
        };
    try (var session =
        new LabellingSession(
            Walks.assignment(Walks.first(8), "baseline", 10),
            folder,
            Address.anyLocalPort(),
            failing,
            _ -> {})) {
      var rater = new Client(session, "ann");
      rater.teach(2);
      Patience.untilTrue(
          "the problem",
          () -> rater.get("review").path("problem").asString("").contains("no room"));
      rater.teach(2);
    }
    assertThat(LabelExport.read(folder).lines()).hasSize(4);
  }
}
