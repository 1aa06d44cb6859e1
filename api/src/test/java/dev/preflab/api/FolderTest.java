package dev.preflab.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.loop.Pacing;
import dev.preflab.preferences.loop.Proposal;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.loop.Situation;
import dev.preflab.preferences.methods.StrategyPlugin;
import dev.preflab.session.folder.SettingsFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a folder remembers, and what it survives. */
@Tag("slow")
class FolderTest {
  @TempDir Path folder;
  private Path data;
  private Path out;

  @BeforeEach
  void writeData() throws IOException {
    data = folder.resolve("episodes.csv");
    out = folder.resolve("out");
    write("height", "leak");
  }

  /** A column's values depend on its name alone. */
  private void write(String... columns) throws IOException {
    List<String> lines = new ArrayList<>(List.of("episode,reward," + String.join(",", columns)));
    for (int row = 0; row < 200; row++) {
      int step = row;
      Function<String, String> value = name -> "" + new Seeds(step).random(name).nextFloat();
      lines.add(
          row / 10
              + ","
              + value.apply("height")
              + ","
              + Stream.of(columns).map(value).collect(Collectors.joining(",")));
    }
    Files.write(data, lines);
  }

  private Preflab preflab() {
    return Preflab.withDefaults().data(List.of(data));
  }

  private static void answer(Labelling labelling, int count) {
    for (int i = 0; i < count; i++) {
      labelling.answer(labelling.ask().orElseThrow(), i % 2 == 0 ? Choice.FIRST : Choice.SECOND);
    }
  }

  @Test
  void aRestartChangesOnlyTheSettingsThatAreGiven() {
    try (Labelling first =
        preflab()
            .set("data.exclude", "leak")
            .set("budget", 12)
            .set("instructions", "Higher.")
            .clipLength(5)
            .label(out)) {
      answer(first, 2);
      assertThat(first.ask().orElseThrow().first().length()).isEqualTo(5);
    }
    try (Labelling second = Preflab.withDefaults().clipLength(3).label(out)) {
      assertThat(second.ask().orElseThrow().first().length()).isEqualTo(3);
      answer(second, 10);
      assertThat(second.ask()).isEmpty();
    }
    assertThat(Reward.load(out).spaces().observationNames()).containsExactly("height");
    assertThat(SettingsFile.read(out.resolve("settings.json")))
        .containsEntry("instructions", "Higher.");
  }

  @Test
  void answersOutlastColumnsThatComeAndGo() throws IOException {
    try (Labelling first = preflab().label(out)) {
      answer(first, 10);
    }
    String before = Labels.read(out).csv();
    for (String columns :
        List.of("speed,height,leak", "height,speed", "altitude_was_not_here,speed,height")) {
      write(columns.split(","));
      try (Labelling again = preflab().label(out)) {
        assertThat(again.reward().orElseThrow().spaces().observationNames())
            .containsExactly(columns.split(","));
      }
      assertThat(Labels.read(out).csv()).isEqualTo(before);
    }
    write("another", "dataset");
    preflab().label(out).close();
    assertThat(Labels.read(out).setAside()).isEqualTo(10);
  }

  @Test
  void aNewerModelIsLeftAlone() throws IOException {
    try (Labelling first = preflab().label(out)) {
      answer(first, 2);
    }
    String newer =
        Files.readString(out.resolve("model.json"))
            .replaceFirst("\"version\":\\d+", "\"version\":99");
    Files.writeString(out.resolve("model.json"), newer);
    assertThatThrownBy(() -> preflab().label(out)).hasMessageContaining("newer preflab");
    assertThat(out.resolve("model.json")).hasContent(newer);
  }

  @Test
  void aRunThatDiedRunsAgainIntoItsFolderAndAFinishedOneIsKept() {
    Preflab learning = preflab().set("teacher", "oracle").set("budget", 12);
    var dying =
        new Observer() {
          @Override
          public void progress(String stage, long done, long total) {
            throw new IllegalStateException("died");
          }
        };
    assertThatThrownBy(() -> learning.observer(dying).learn(out)).hasMessage("died");
    assertThat(learning.learn(out).labels()).isEqualTo(12);
    assertThat(out.toFile().list())
        .containsOnly(
            "settings.json",
            "model.json",
            "evidence.json",
            "audit.json",
            "report.html",
            "result.json");
    assertThatThrownBy(() -> learning.learn(out)).hasMessageContaining("already holds another run");
  }

  @Test
  void aKeyOfAnotherMethodIsNamedAsSuch() {
    assertThatThrownBy(() -> preflab().set("impec.chain-size", 5).label(out))
        .hasMessageContaining("belongs to impec")
        .hasMessageEndingWith("the method is robust");
  }

  @Test
  void teachFindsItsRunAgainAndTakesANewClipLength() throws IOException {
    Preflab teaching =
        Preflab.withDefaults()
            .task("cartpole")
            .set("budget", 8)
            .set("steps", 3000)
            .set("teach.rounds", 2)
            .set("teach.evaluation-episodes", 1)
            .clipLength(6);
    Path run = Path.of(teaching.teach(null).out());
    try {
      String first = Labels.read(run).csv();
      assertThat(teaching.teach(null).out()).isEqualTo(run.toString());
      assertThat(Labels.read(run).csv()).isEqualTo(first);
      Preflab.withDefaults().set("budget", 12).set("steps", 9000).clipLength(9).teach(run);
      assertThat(Labels.read(run).csv())
          .startsWith(first)
          .containsPattern(",0,9,\\w+,simulated\n$");
    } finally {
      PathUtils.deleteDirectory(run);
    }
  }

  @Test
  void aFailingFitEndsATeachingWithItsCause() {
    var failing =
        new StrategyPlugin() {
          @Override
          public String name() {
            return "failing";
          }

          @Override
          public List<Proposal> propose(Situation situation) {
            return List.of();
          }

          @Override
          public Recipe recipe(Settings settings) {
            return new Recipe(
                name(),
                new Pacing(1, 0, 1),
                this,
                _ ->
                    _ -> {
                      throw new OutOfMemoryError("Java heap space");
                    });
          }
        };
    var rater =
        new Observer() {
          @Override
          public void serving(Served page) {
            new Client(page.url(), page.token(), "ann").teach(1);
          }
        };
    Preflab teaching =
        Preflab.withDefaults()
            .task("cartpole")
            .set("teacher", "human")
            .method(failing)
            .listenOn("127.0.0.1", 0, List.of())
            .observer(rater);
    assertThatThrownBy(() -> teaching.teach(out)).hasRootCauseInstanceOf(OutOfMemoryError.class);
    assertThat(Labels.read(out).labels()).isEqualTo(1);
  }
}
