package dev.preflab.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.session.log.LabelExport;
import dev.preflab.storage.SavedModel;
import dev.preflab.testing.Browser;
import dev.preflab.testing.Patience;
import dev.preflab.testing.Shared;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HumanTeachingTest {
  @TempDir Path folder;

  private final AtomicBoolean stopped = new AtomicBoolean();
  private final List<String> notices = new CopyOnWriteArrayList<>();
  private int port;
  private Browser browser;
  private CompletableFuture<TeachResult> run;

  @BeforeEach
  void startBrowser() {
    Shared.python();
    browser = new Browser();
  }

  @AfterEach
  void stop() {
    stopped.set(true);
    if (browser != null) {
      browser.close();
    }
    if (run != null) {
      run.exceptionally(_ -> null).join();
    }
  }

  private void start(Map<String, String> more) {
    Map<String, String> keys =
        new HashMap<>(
            Map.of(
                "teacher",
                "human",
                "budget",
                "8",
                "steps",
                "2000",
                "ppo.envs",
                "2",
                "teach.evaluation-episodes",
                "1",
                "teach.clip-length",
                "10"));
    keys.putAll(more);
    stopped.set(false);
    var page = new CompletableFuture<Served>();
    run = Calls.teachPeople(keys, folder, port, page, notices::add, stopped::get);
    // A restart keeps the port, so that the browser is the same rater.
    port = URI.create(page.join().url()).getPort();
    browser.open(page.join().url());
  }

  private void answer(int number) {
    browser.awaitState("asking");
    browser.answer("1");
    browser.awaitText("#count", number + " of 8");
  }

  private long stepsShown() {
    browser.find("#tab-review").click();
    return Long.parseLong("0" + browser.text("#policy-steps").replace(",", ""));
  }

  @Test
  void thePolicyTrainsWhileASlowRaterWatchesVideo() {
    start(Map.of("task", "gym:InvertedPendulum-v5"));
    Patience.untilTrue(
        "two painted clips",
        () ->
            browser
                .run(
                    "return [...document.querySelectorAll('#pair canvas')].filter(c => c.width === 320 && c.getContext('2d').getImageData(160, 160, 1, 1).data[3]).length")
                .equals(2L));
    answer(1);
    answer(2);

    // The rater now answers nothing, for as long as training takes to pass all of its steps twice.
    Patience.untilTrue("training without answers", () -> stepsShown() > 4000);
    Patience.untilTrue(
        "a clip of the policy",
        () -> stepsShown() > 0 && browser.text(".gallery.policy").contains("The policy now"));
    assertThat(browser.text("#count")).startsWith("2 of 8");
    browser.click("#play");
    browser.awaitText("#play", "Play");
    browser.find("#tab-compare").click();
    IntStream.rangeClosed(3, 8).forEach(this::answer);

    TeachResult result = run.join();
    assertThat(result.queries()).isEqualTo(8);
    assertThat(result.policyReturn()).isPositive();
    assertThat(notices).isEmpty();
    assertThat(folder.resolve("report.html")).content().contains("\"kind\":\"film\"");
  }

  @Test
  void aLocalFileWithoutRewardOrTimeLimitIsTaughtAcrossAStop() {
    Map<String, String> keys =
        Map.of(
            "task",
            "gym:" + Shared.root().resolve("examples/python/puck.py") + ":Puck",
            "gym.kwargs",
            "{\"friction\": 0.3}");
    start(keys);
    assertThat(browser.shows("#pair canvas")).isTrue();
    assertThat(browser.shows(".notice")).isFalse();
    IntStream.rangeClosed(1, 5).forEach(this::answer);
    stopped.set(true);
    assertThat(run.join().queries()).isEqualTo(5);
    assertThat(SavedModel.load(folder).provenance().labels()).isEqualTo(5);

    start(keys);
    // An answer from before the stop is drawn again when it is taken back.
    browser.press("u");
    browser.awaitText("#earlier", "You took back: First is better");
    assertThat(browser.shows("#pair .first canvas") && browser.shows("#pair .second canvas"))
        .isTrue();
    IntStream.rangeClosed(5, 8).forEach(this::answer);
    TeachResult result = run.join();
    assertThat(result.queries()).isEqualTo(8);
    assertThat(result.policyReturn()).isNull();
    assertThat(LabelExport.read(folder).lines()).hasSize(8);
    assertThat(notices).isEmpty();
    browser.awaitState("ended");
    assertThat(browser.text("#message")).contains(folder.resolve("report.html").toString());
    assertThat(folder.resolve("report.html"))
        .content()
        .contains("Progress by the learned reward")
        .doesNotContain("True return while");
  }
}
