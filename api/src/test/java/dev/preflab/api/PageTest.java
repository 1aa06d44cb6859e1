package dev.preflab.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.labelling.server.Address;
import dev.preflab.labelling.views.VideoManifest;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Spaces;
import dev.preflab.session.log.LabelExport;
import dev.preflab.storage.datasets.DataFiles;
import dev.preflab.storage.datasets.LabelCsv;
import dev.preflab.storage.datasets.LoadedData;
import dev.preflab.testing.Browser;
import dev.preflab.testing.Patience;
import dev.preflab.testing.Shared;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

@Tag("slow")
class PageTest {
  /**
   * 240 frames at 20 a second, each with its number in binary as eight stripes. Made by {@code
   * ffmpeg -f lavfi -i
   * "color=s=128x72:r=20:d=12,format=gray,geq=lum='255*mod(floor(N/pow(2,floor(X/16))),2)'"
   * -pix_fmt yuv420p -g 30}.
   */
  private static final Path VIDEO = Path.of("src/test/resources/numbered-frames.mp4");

  private static final String READ_FRAME =
      """
      const readFrame = (side) => {
        const canvas = document.querySelector(`#pair .${side} canvas`);
        const bit = (n) => canvas.getContext("2d").getImageData(16 * n + 8, 36, 1, 1).data[0] > 127;
        return [0, 1, 2, 3, 4, 5, 6, 7].reduce((sum, n) => sum + (bit(n) << n), 0);
      };
      """;

  private static final List<String> SIDES = List.of("first", "second");

  @AutoClose private static Browser browser;
  @TempDir Path folder;

  @BeforeAll
  static void startBrowser() {
    browser = new Browser();
  }

  private static void press(CharSequence key, String progress) {
    browser.answer(key);
    browser.awaitText("#count", progress);
  }

  /**
   * Returns the episode and the start of a clip on show, which the page itself keeps from the
   * rater.
   */
  private static List<?> shown(String side) {
    return (List<?>)
        browser.run(
            "return import('./api.js').then(api => api.call('question', document.getElementById('rater').value)).then(asked => [asked[arguments[0]].episode, asked[arguments[0]].start])",
            side);
  }

  @Test
  void labelsByKeyboardThroughAnUndoAReloadAndARestart() {
    Walks.Assignment work = Walks.assignment(Walks.first(12), "baseline", 6);
    Address same;
    String third;
    try (var session = Walks.serve(work, folder)) {
      same = new Address(Address.LOOPBACK, URI.create(session.url()).getPort(), List.of());
      browser.open(session.url());
      browser.find("#rater").sendKeys(Keys.chord(Keys.CONTROL, "a"), "=stu <b>", Keys.ENTER);
      Patience.untilTrue(
          "the new name", () -> new Client(session, "").get("status").toString().contains("=stu"));
      press(Keys.ARROW_LEFT, "1 of 6");
      press(Keys.ARROW_RIGHT, "2 of 6");
      third = shown("first").toString();
      press("s", "3 of 6");
      assertThat(shown("first").toString()).isNotEqualTo(third);
      press("u", "2 of 6");
      assertThat(shown("first").toString()).isEqualTo(third);
      browser.reload();
      assertThat(shown("first").toString()).isEqualTo(third);
    }
    browser.answer("t");
    browser.awaitState("disconnected");
    // The page must not keep the names of columns from before the restart.
    var renamed =
        new Dataset(
            Spaces.of(List.of("x", "y", "<b>pace</b>"), Walks.SPACES.actions()),
            work.dataset().recorded());
    try (var _ = Walks.serve(Walks.assignment(renamed, "baseline", 6), folder, same)) {
      browser.awaitText("#count", "3 of 6");
      press("s", "4 of 6");
      press("1", "5 of 6");
      press("2", "6 of 6");
      browser.awaitState("finished");
      browser.awaitText("#review", "Fitted on 6 answers");

      assertThat(browser.text("main")).contains("Prefer <i>right</i>.", "<b>pace</b>", "=stu <b>");
      assertThat(browser.text("main b, main i")).isEmpty();
    }
    List<LabelCsv.Line> lines = LabelExport.read(folder).lines();
    assertThat(lines)
        .extracting(LabelCsv.Line::answer)
        .containsExactly(
            Choice.FIRST, Choice.SECOND, Choice.TIE, Choice.SKIP, Choice.FIRST, Choice.SECOND);
    assertThat(lines).extracting(LabelCsv.Line::rater).containsOnly("=stu <b>");
    assertThat(third)
        .isEqualTo(
            List.of(
                    lines.get(2).clips().getFirst().episode(),
                    (long) lines.get(2).clips().getFirst().start())
                .toString());
  }

  private Walks.Serving serveWithVideo(Path video) throws IOException {
    Dataset data = Walks.first(12);
    String rows =
        IntStream.range(0, 12)
            .mapToObj(i -> "%d,%s,%d,20\n".formatted(i, video.toAbsolutePath(), i))
            .collect(Collectors.joining());
    Path manifest =
        Files.writeString(folder.resolve("videos.csv"), "episode,path,start_seconds,fps\n" + rows);
    return Walks.serve(
        new Walks.Assignment(data, VideoManifest.read(manifest, data), "baseline", 10), folder);
  }

  private static final List<Integer> ALL_EPISODES = IntStream.range(0, 12).boxed().toList();

  /**
   * Returns the number on the frame at which a clip on the page should start.
   *
   * @param originals for each episode of the data, its place when the frames were numbered
   */
  private static long firstFrame(String side, List<Integer> originals) {
    List<?> place = shown(side);
    return originals.get(Integer.parseInt((String) place.getFirst())) * (long) Walks.STEPS
        + (Long) place.getLast();
  }

  private static long shownFrame(String side, int step) {
    browser.awaitText("#step", (step + 1) + " / ");
    Patience.untilTrue(
        "the seek",
        () ->
            ("" + step)
                .equals(browser.find("#pair ." + side + " figure").getDomAttribute("data-step")));
    return (Long) browser.run(READ_FRAME + "return readFrame(arguments[0])", side);
  }

  private static void assertFramesAt(int step, List<Integer> originals) {
    for (String side : SIDES) {
      assertThat(shownFrame(side, step)).isEqualTo(firstFrame(side, originals) + step);
    }
  }

  @Test
  void aVideoShowsTheFrameOfTheStepAndNeverAnotherEpisodes() throws IOException {
    try (var session = serveWithVideo(VIDEO)) {
      browser.open(session.url());
      browser.press(",".repeat(10));
      assertFramesAt(0, ALL_EPISODES);
      assertThat(browser.size("#pair .first canvas"))
          .isEqualTo(browser.size("#pair .second canvas"));
      assertThat(browser.size("#pair .first canvas").width).isGreaterThan(500);
      browser.press("...");
      assertFramesAt(3, ALL_EPISODES);
      browser.press("......");
      assertFramesAt(9, ALL_EPISODES);
      browser.press(",");
      assertFramesAt(8, ALL_EPISODES);

      browser.run(
          READ_FRAME
              + "window.seen = []; clearInterval(window.watch); window.watch = setInterval(() => seen.push(readFrame('first')), 5)");
      browser.press(" ");
      Patience.untilTrue(
          "the clip to play", () -> (Long) browser.run("return new Set(seen).size") >= 7);
      browser.run("clearInterval(watch)");
      assertThat((Long) browser.run("return Math.min(...seen)"))
          .isGreaterThanOrEqualTo(firstFrame("first", ALL_EPISODES));
      assertThat((Long) browser.run("return Math.max(...seen)"))
          .isLessThan(firstFrame("first", ALL_EPISODES) + 10);
    }
  }

  @Test
  void aCodecThatTheBrowserLacksIsConverted() throws Exception {
    Shared.python();
    Path old = folder.resolve("old.avi");
    assertThat(
            new ProcessBuilder(
                    Shared.program("ffmpeg").toString(),
                    "-v",
                    "error",
                    "-i",
                    VIDEO.toString(),
                    "-c:v",
                    "mpeg4",
                    "-q:v",
                    "1",
                    old.toString())
                .start()
                .waitFor())
        .isZero();
    try (var session = serveWithVideo(old)) {
      browser.open(session.url());
      browser.press(",".repeat(10));
      assertFramesAt(0, ALL_EPISODES);
      browser.press(".......");
      assertFramesAt(7, ALL_EPISODES);
    }
  }

  @Test
  void aVideoThatCannotBePlayedGivesTheRemedyAndTheTimeSeries() throws IOException {
    try (var session =
        serveWithVideo(
            Files.write(
                folder.resolve("broken.mp4"), Arrays.copyOf(Files.readAllBytes(VIDEO), 200)))) {
      browser.open(session.url());
      browser.awaitText("#pair .second .notice", "cannot play broken.mp4");
      assertThat(browser.text(".notice")).contains("ffmpeg");
      assertThat(browser.text("#pair .first .trace .name")).isEqualTo("x\ny\n<b>speed</b>");
    }
  }

  private Walks.Serving serveLeRobot(String name) {
    LoadedData data = DataFiles.read(Path.of("src/test/resources/lerobot", name));
    return Walks.serve(new Walks.Assignment(data.dataset(), data.videos(), "baseline", 20), folder);
  }

  /** Returns the frames at which each exported answer's clips start. */
  private List<List<Long>> exportedFrames(List<Integer> originals) {
    BiFunction<String, Integer, Long> frame =
        (episode, start) -> originals.get(Integer.parseInt(episode)) * (long) Walks.STEPS + start;
    return LabelExport.read(folder).lines().stream()
        .map(
            line ->
                List.of(
                    frame.apply(line.clips().getFirst().episode(), line.clips().getFirst().start()),
                    frame.apply(line.clips().getLast().episode(), line.clips().getLast().start())))
        .toList();
  }

  /** Checks both ends of both clips, answers, and returns the first frames that were on screen. */
  private static List<Long> watchAndAnswer(List<Integer> originals, int answered) {
    browser.press(",".repeat(10));
    assertFramesAt(0, originals);
    List<Long> seen = SIDES.stream().map(side -> shownFrame(side, 0)).toList();
    browser.press(".".repeat(9));
    assertFramesAt(9, originals);
    press("1", answered + " of 20");
    return seen;
  }

  @Test
  void leRobotClipsShowTheirOwnFramesAndAnswersOutlastARenumbering() {
    List<List<Long>> seen;
    try (var session = serveLeRobot("before")) {
      browser.open(session.url());
      seen =
          IntStream.rangeClosed(1, 6)
              .mapToObj(answered -> watchAndAnswer(ALL_EPISODES, answered))
              .toList();
    }
    assertThat(exportedFrames(ALL_EPISODES)).isEqualTo(seen);
    List<List<Long>> remaining =
        seen.stream()
            .filter(pair -> pair.stream().noneMatch(frame -> frame / Walks.STEPS == 1))
            .toList();
    assertThat(remaining.size()).isBetween(2, 5);

    List<Integer> kept = List.of(0, 2, 3, 4);
    try (var session = serveLeRobot("after")) {
      assertThat(exportedFrames(kept)).isEqualTo(remaining);
      browser.open(session.url());
      assertThat(watchAndAnswer(kept, remaining.size() + 1))
          .isEqualTo(exportedFrames(kept).getLast());
    }
  }
}
