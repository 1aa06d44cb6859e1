package dev.preflab.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Spaces;
import dev.preflab.testing.Browser;
import dev.preflab.testing.Patience;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;
import tools.jackson.databind.JsonNode;

/** What a rater sees and can do, beyond pairs. */
@Tag("slow")
class RaterPageTest {
  @AutoClose private static Browser browser;
  @TempDir Path folder;

  @BeforeAll
  static void startBrowser() {
    browser = new Browser();
  }

  private Walks.Serving open(String ask, Dataset data) {
    Walks.Serving serving =
        Walks.serve(new Walks.Assignment(data, Map.of(), "robust", 40, ask), folder);
    browser.open(serving.url());
    return serving;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "pairs|2|2|Second is better|second",
        "rankings|4|314|C, then A, then D, then B|2;4;1;3",
        "ratings|1|4|4 of 5|4",
        "success|1|y|Done|1"
      })
  void eachKindIsAnsweredTakenBackAndExportedAsShown(
      String ask, long cards, String keys, String words, String exported) {
    try (var _ = open(ask, Walks.first(30))) {
      assertThat(
              browser.run(
                  "return [...document.querySelectorAll('#pair .clip')].filter(card => card.getBoundingClientRect().bottom < document.querySelector('.dock').getBoundingClientRect().top).length"))
          .isEqualTo(cards);
      assertThat(browser.text("#pair header")).doesNotContainPattern("\\d");
      for (int round = 0; round < 2; round++) {
        browser.answer(keys);
        browser.awaitText("#count", "1 of 40");
        if (round == 0) {
          browser.press("u");
          browser.awaitText("#earlier", "You took back: " + words);
          assertThat(browser.shows("#earlier")).isTrue();
        }
      }
    }
    List<List<String>> table =
        Labels.read(folder).csv().lines().map(line -> List.of(line.split(",", -1))).toList();
    int column =
        table
            .getFirst()
            .indexOf(
                ask.equals("pairs")
                    ? "choice"
                    : ask.replaceFirst("ings$", ask.equals("ratings") ? "ing" : ""));
    assertThat(table.stream().skip(1).map(row -> row.get(column)))
        .containsExactly(exported.split(";", -1));
  }

  @Test
  void aDoubleTapAnswersOnce() {
    try (var serving = open("pairs", Walks.first(30))) {
      browser.answer("");
      browser.run(
          "const tap = () => document.getElementById('first').click(); tap(); return new Promise(done => setTimeout(() => done(tap()), 290))");
      browser.awaitText("#count", "1 of 40");
      browser.answer("t");
      browser.awaitText("#count", "2 of 40");
      assertThat(
              serving.labelling().exchanges().stream()
                  .map(Exchange::answer)
                  .filter(Objects::nonNull))
          .hasSize(2)
          .contains(Choice.TIE);
    }
  }

  @Test
  void aNameTypedLateTakesTheAnswersAlongAndASharedOneIsNoticed() {
    try (var serving = open("pairs", Walks.first(30))) {
      browser.answer("1");
      browser.awaitText("#count", "1 of 40");
      browser.find("#rater").sendKeys(Keys.chord(Keys.CONTROL, "a"), "ann", Keys.ENTER);
      Patience.untilTrue(
          "the name",
          () ->
              serving.labelling().exchanges().stream()
                  .anyMatch(exchange -> exchange.rater().equals("ann")));
      assertThat(browser.shows("#shared-name")).isFalse();
      Patience.untilTrue(
          "the old name to go",
          () -> new Client(serving, "").get("status").path("raters").size() == 1);
      browser.answer("");
      JsonNode theirs = new Client(serving, "ann").question();
      Patience.untilTrue("the warning", () -> browser.shows("#shared-name"));
      assertThat(browser.find("#pair").getDomAttribute("data-id"))
          .isNotEqualTo(theirs.path("id").toString());
    }
  }

  @Test
  void aRaterSaysWhyChangesAnAnswerAndStrikesOutWhatIsWrong() {
    try (var serving = open("pairs", Walks.first(30))) {
      browser.click("#pair .second .trace[title=y]");
      assertThat(browser.shows("#pair .first .trace.because")).isTrue();
      browser.answer("1");
      browser.awaitText("#count", "1 of 40");
      browser.click("#tab-history");
      browser.awaitText("#history", "First is better, because of y");
      browser.click(".past");
      browser.awaitText("#earlier", "answered: First is better");
      browser.answer("s");
      Patience.untilTrue(
          "the change",
          () ->
              serving.labelling().exchanges().stream()
                  .anyMatch(exchange -> exchange.answer() == Choice.SKIP));
      new Client(serving, "bo").teach(30);
      browser.click("#tab-review");
      browser.awaitText("#review", "Fitted on 31 answers");
      browser.click(".term button[title='No term about x']");
      browser.awaitText(".rule", "Terms about x: struck out");
      Patience.untilTrue(
          "a formula without it", () -> !browser.shows(".term button[title='No term about x']"));
      browser.click(".rule button");
      browser.click(".bar-row button[title='Strike out x']");
      browser.awaitText(".rule", "The column x: struck out");
    }
    assertThat(Reward.load(folder).formula()).doesNotContainPattern("\\bx\\b");
  }

  @Test
  void plotsFillThePageAndKeepTheirNames() {
    var spaces =
        Spaces.of(
            List.of(
                "observation.state.shoulder_pan_of_the_left_arm",
                "observation.state.elbow",
                "load"),
            new ActionSpace.None());
    try (var _ = open("pairs", new Dataset(spaces, Walks.first(30).recorded()))) {
      assertThat(browser.shows(".path")).isFalse();
      assertThat(browser.text("#pair .first .name")).contains("shoulder_pan_of_the_left_arm");
      assertThat(
              browser.run(
                  "return [...document.querySelectorAll('#pair .name')].some(name => name.scrollWidth > name.clientWidth)"))
          .isEqualTo(false);
      browser.click("#picker-summary");
      browser.click("#series-list label:nth-child(1) input");
      browser.click("#series-list label:nth-child(2) input");
      assertThat(browser.size("#pair .plot").height).isGreaterThan(250);
      browser.press(Keys.ESCAPE);
      assertThat(browser.shows(".popover")).isFalse();
      assertThat(
              browser.run(
                  "return getComputedStyle(document.querySelector('.gallery.policy')).getPropertyValue('--accent')"))
          .isNotEqualTo("");
    }
  }
}
