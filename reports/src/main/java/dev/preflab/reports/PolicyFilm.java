package dev.preflab.reports;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Seeds;
import dev.preflab.rl.Camera;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.RememberingEnvironment;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.Pictures;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Shows a policy at work in an environment that can draw, or in one that it sees as pictures. */
final class PolicyFilm {
  private static final String SCRIPT = "dev/preflab/reports/film.js";
  private static final double SECONDS = 10;
  private static final double OBSERVED_PER_SECOND = 10;
  private static final int MOST_FRAMES = 200;
  private static final int CHARTED_COLUMNS = 6;

  /** Only each copy's first episode starts from a known seed, and evaluation has this many. */
  private static final int REPLAYABLE = 20;

  private PolicyFilm() {}

  /** Adds a film of the start of a median episode, or its time series if there can be none. */
  static void add(Report report, Camera camera, Dataset evaluation, Seeds evaluationSeeds) {
    List<RecordedEpisode> episodes = evaluation.recorded();
    List<Integer> ranked =
        IntStream.range(0, Math.min(REPLAYABLE, episodes.size()))
            .boxed()
            .sorted(Comparator.comparingDouble(copy -> episodes.get(copy).trueReturn()))
            .toList();
    int copy = ranked.get(ranked.size() / 2);
    Episode episode = episodes.get(copy).episode();
    report.heading("The trained policy");
    try (camera) {
      int steps = Math.clamp(Math.round(SECONDS * camera.stepsPerSecond()), 1, episode.length());
      int observed =
          evaluation.spaces().observationSize()
              - RememberingEnvironment.memoryIn(evaluation.spaces());
      List<byte[]> frames =
          camera.film(
              new Camera.Take(
                  evaluationSeeds,
                  copy,
                  first(steps, episode.actions(), episode.actions().width())),
              first(steps, episode.observations(), observed),
              MOST_FRAMES);
      report.text(
          "The median of %d test episodes: %d of its %d steps."
              .formatted(ranked.size(), steps, episode.length()));
      report.block(
          "film",
          Map.of("type", "jpeg", "frames", frames, "seconds", steps / camera.stepsPerSecond()),
          SCRIPT);
    } catch (BadInputException e) {
      report.text(
          "The median of %d test episodes, as time series. %s."
              .formatted(ranked.size(), e.getMessage()));
      report.charts(timeSeries(evaluation.spaces(), episode));
    }
  }

  /** Adds a film of what the policy saw in a median episode. */
  static void addObserved(Report report, Dataset evaluation) {
    Episode episode =
        evaluation.recorded().stream()
            .sorted(Comparator.comparingDouble(RecordedEpisode::trueReturn))
            .toList()
            .get(evaluation.recorded().size() / 2)
            .episode();
    List<byte[]> frames =
        IntStream.range(0, Math.min(MOST_FRAMES, episode.length()))
            .mapToObj(
                step -> Pictures.png(evaluation.spaces().image(), episode.observations().row(step)))
            .toList();
    report
        .heading("The trained policy")
        .text(
            "What it saw in the median of %d test episodes: %d of its %d steps."
                .formatted(evaluation.recorded().size(), frames.size(), episode.length()))
        .block(
            "film",
            Map.of("type", "png", "frames", frames, "seconds", frames.size() / OBSERVED_PER_SECOND),
            SCRIPT);
  }

  private static Rows.Floats first(int count, Rows rows, int width) {
    float[] values = new float[count * width];
    for (int row = 0; row < count; row++) {
      System.arraycopy(rows.row(row), 0, values, row * width, width);
    }
    return new Rows.Floats(values, 0, count, width);
  }

  private static List<Chart> timeSeries(Spaces spaces, Episode episode) {
    List<Integer> steps = IntStream.range(0, episode.length()).boxed().toList();
    return IntStream.range(0, Math.min(CHARTED_COLUMNS, spaces.observationSize()))
        .mapToObj(
            column ->
                Chart.of(
                    spaces.observationNames().get(column),
                    "Step",
                    steps,
                    step -> step,
                    step -> episode.observations().row(step)[column]))
        .toList();
  }
}
