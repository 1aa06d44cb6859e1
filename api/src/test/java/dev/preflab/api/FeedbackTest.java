package dev.preflab.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Clips;
import dev.preflab.preferences.clips.Comparisons;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.teachers.SimulatedTeacher;
import dev.preflab.preferences.teachers.TeacherPreset;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Rows;
import dev.preflab.storage.writers.DatasetWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.correlation.SpearmansCorrelation;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every kind of feedback, from files. Going right is better. */
class FeedbackTest {
  private static final Dataset WALKS = Walks.first(60);

  @TempDir Path folder;

  private static double worth(int walk) {
    return Walks.worth(Clip.whole(WALKS.episodes().get(walk)));
  }

  private Preflab given(String header, IntFunction<String> row) throws IOException {
    DatasetWriter.write(WALKS, folder.resolve("walks.csv"));
    Path labels =
        Files.writeString(
            folder.resolve("labels.csv"),
            IntStream.range(0, 60)
                .mapToObj(row)
                .collect(Collectors.joining("\n", header + "\n", "\n")));
    return Preflab.withDefaults().data(List.of(folder.resolve("walks.csv"))).set("labels", labels);
  }

  private static void assertLearned(Reward reward) {
    List<Clip> fresh = Clips.whole(Walks.numbered(IntStream.range(100, 160)).episodes());
    assertThat(
            new SpearmansCorrelation()
                .correlation(
                    reward.saved().model().evaluator().returns(fresh),
                    fresh.stream().mapToDouble(Walks::worth).toArray()))
        .as(reward.formula())
        .isGreaterThan(0.9);
  }

  static Stream<Arguments> tables() {
    return Stream.of(
        Arguments.of(
            "episode,rating", (IntFunction<String>) i -> i + "," + Math.round(3 + worth(i) / 4)),
        // One rater gives up to 100 points, and the other few and harsh stars.
        Arguments.of(
            "episode,rating,rater",
            (IntFunction<String>)
                i ->
                    i
                        + ","
                        + (i % 2 == 0
                            ? (50 + 5 * worth(i)) + ",ann"
                            : Math.round(Math.exp(worth(i) / 8)) + ",bo")),
        Arguments.of(
            "episode,rank,group", (IntFunction<String>) i -> i + "," + -worth(i) + "," + i / 4),
        Arguments.of("episode,rank", (IntFunction<String>) i -> i + "," + -worth(i)),
        Arguments.of(
            "episode,success,rating",
            (IntFunction<String>)
                i ->
                    i
                        + (i % 2 == 0
                            ? "," + (worth(i) > 1) + ","
                            : ",," + Math.round(worth(i) / 4))));
  }

  @ParameterizedTest
  @MethodSource("tables")
  void eachKindIsLearnedAndAudited(String header, IntFunction<String> row) throws IOException {
    LearnResult result = given(header, row).learn(folder.resolve("out"));
    assertLearned(Reward.load(folder.resolve("out")));
    assertThat(result.trainingAccuracy()).isGreaterThan(0.9);
    assertThat(Reward.load(folder.resolve("out")).audit().heldOutAccuracy().orElseThrow())
        .isGreaterThan(0.85);
    assertThat(Reward.load(folder.resolve("out")).audit().explained()).isTrue();
  }

  @Test
  void ratingsAtRandomOrAllAlikeAreNeverUsableAndOtherMethodsRefuseThem() throws IOException {
    var random = new SplittableRandom(0);
    assertThat(
            given("episode,rating", i -> i + "," + random.nextInt(5))
                .learn(folder.resolve("random"))
                .verdict()
                .isUsable())
        .isFalse();
    Preflab alike = given("episode,success", i -> i + ",1");
    assertThat(alike.learn(folder.resolve("alike")).verdict().isUsable()).isFalse();
    assertThatThrownBy(() -> alike.method("christiano").learn(folder.resolve("network")))
        .hasMessageContaining("only the method robust");
  }

  @Test
  void demonstrationsNeedNoLabelsAndAskForSome() {
    DatasetWriter.write(
        Walks.numbered(IntStream.range(0, 60).filter(walk -> worth(walk) > 4)),
        folder.resolve("shown.csv"));
    LearnResult result =
        Preflab.withDefaults()
            .set("demonstrations", folder.resolve("shown.csv"))
            .learn(folder.resolve("out"));
    assertThat(Reward.load(folder.resolve("out")).of(new float[] {0.7f, 0.5f, 0.5f}))
        .isGreaterThan(Reward.load(folder.resolve("out")).of(new float[] {0.1f, 0.5f, 0.5f}));
    assertThat(result.verdict().verdict()).isEqualTo("ask-more");
    assertThat(result.verdict().nextStep()).contains("preflab label", "shown.csv");
  }

  @Test
  void aCarelessRaterIsNamedAndDoesLittleHarm() throws IOException {
    var random = new SplittableRandom(0);
    IntFunction<String> threeAnswers =
        one ->
            Stream.of("ann", "bo", "cy")
                .map(
                    rater -> {
                      int other = (one + 1 + random.nextInt(59)) % 60;
                      return "%d,%d,%s,%s"
                          .formatted(
                              one,
                              other,
                              (rater.equals("bo")
                                      ? random.nextBoolean()
                                      : worth(one) > worth(other))
                                  ? "first"
                                  : "second",
                              rater);
                    })
                .collect(Collectors.joining("\n"));
    given("first_episode,second_episode,choice,rater", threeAnswers).learn(folder.resolve("out"));
    assertLearned(Reward.load(folder.resolve("out")));
    assertThat(Reward.load(folder.resolve("out")).audit().findings())
        .filteredOn(finding -> finding.contains("at random"))
        .singleElement()
        .asString()
        .contains("'bo'");
  }

  @Test
  void reasonsTellTheCauseFromItsCopy() throws IOException {
    Preflab preflab =
        given(
            "first_episode,second_episode,choice,because",
            i ->
                "%d,%d,%s,%s"
                    .formatted(
                        i,
                        (i + 7) % 60,
                        worth(i) > worth((i + 7) % 60) ? "first" : "second",
                        i < 6 ? "twin" : ""));
    List<String> rows = Files.readAllLines(folder.resolve("walks.csv"));
    int x = List.of(rows.getFirst().split(",", -1)).indexOf("x");
    Files.write(
        folder.resolve("walks.csv"),
        rows.stream().map(row -> row + "," + row.split(",", -1)[x].replace("x", "twin")).toList());
    assertThat(preflab.learn(folder.resolve("out")).formula())
        .contains("twin")
        .doesNotContainPattern("\\bx\\b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"rankings", "ratings", "success"})
  @Tag("slow")
  void aFolderMixesKindsUndoesAndExportsThem(String kind) throws IOException {
    DatasetWriter.write(WALKS, folder.resolve("walks.csv"));
    Preflab preflab =
        Preflab.withDefaults()
            .data(List.of(folder.resolve("walks.csv")))
            .set("probes", false)
            .set("robust.rounds", 2);
    int budget = 0;
    for (String ask : List.of("pairs", kind)) {
      budget += 20;
      try (Labelling labelling =
          preflab.set("ask", ask).set("budget", budget).label(folder.resolve("out"))) {
        var teacher =
            new SimulatedTeacher(
                TeacherPreset.ORACLE.defaults(),
                episode -> column(episode.observations()),
                new Seeds(0));
        teacher.see(labelling.source().clips());
        for (var next = labelling.ask(); next.isPresent(); next = labelling.ask()) {
          labelling.answer(next.get(), teacher.respond(next.get()));
        }
        labelling.undo(labelling.exchanges().getLast().question());
      }
    }
    assertLearned(Reward.load(folder.resolve("out")));
    List<Feedback> exported =
        preflab
            .read(folder.resolve("walks.csv"))
            .readAnswers(
                Files.writeString(
                    folder.resolve("labels.csv"), Labels.read(folder.resolve("out")).csv()));
    assertThat(exported).hasSize(39).filteredOn(Preference.class::isInstance).hasSize(19);
    assertThat(Comparisons.of(exported))
        .allMatch(
            pair ->
                (pair.target() > 0.5) == (Walks.worth(pair.first()) > Walks.worth(pair.second())));
  }

  private static float[] column(Rows rows) {
    float[] first = new float[rows.count()];
    IntStream.range(0, first.length).forEach(step -> first[step] = rows.row(step)[0]);
    return first;
  }
}
