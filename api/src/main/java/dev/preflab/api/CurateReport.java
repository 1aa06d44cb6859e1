package dev.preflab.api;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Figures;
import dev.preflab.reports.Report;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.VideoColumns;
import dev.preflab.session.reward.Curation;
import dev.preflab.storage.AtomicFiles;
import dev.preflab.storage.Pictures;
import dev.preflab.storage.datasets.LoadedData;
import dev.preflab.storage.writers.EpisodeScore;
import dev.preflab.storage.writers.OutputPaths;
import dev.preflab.video.Conversions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The report of {@code curate}, in which each episode can be played. */
final class CurateReport {
  private static final int POINTS = 80;
  private static final int FRAMES = 24;
  private static final int COLUMNS = 5;
  private static final String PREVIEWS = "episodes";

  private record Trace(String name, int[] heights) {}

  private record Row(
      List<String> cells,
      boolean dropped,
      List<String> videos,
      List<byte[]> frames,
      List<Trace> traces) {}

  private CurateReport() {}

  static void write(
      String name,
      LoadedData data,
      List<EpisodeScore> scores,
      Curation curation,
      CurateResult result,
      Path folder,
      Setup setup) {
    List<List<String>> videos = previews(data, folder, setup);
    List<Episode> episodes = data.dataset().episodes();
    Spaces spaces = VideoColumns.dropFrom(data.dataset().spaces());
    List<List<Trace>> traces =
        new ArrayList<>(
            List.of(
                traces(
                    "Learned reward",
                    scores.stream().map(score -> Rows.of(1, score.rewards())).toList(),
                    0)));
    if (!spaces.holdsImages() && videos.stream().anyMatch(List::isEmpty)) {
      IntStream.range(0, Math.min(COLUMNS, spaces.observationSize()))
          .forEach(
              column ->
                  traces.add(
                      traces(
                          spaces.observationNames().get(column),
                          episodes.stream().map(VideoColumns::ownOf).toList(),
                          column)));
    }
    List<Row> rows =
        result.episodes().stream()
            .map(
                ranked -> {
                  int number = curation.worstFirst().get(ranked.rank() - 1).number();
                  Episode episode = episodes.get(number);
                  return new Row(
                      List.of(
                          Integer.toString(ranked.rank()),
                          ranked.episode(),
                          "%.1f ± %.1f".formatted(ranked.score(), ranked.uncertainty()),
                          Figures.percent(ranked.dropProbability()),
                          Integer.toString(ranked.answers()),
                          ranked.dropped() ? "drop" : "keep"),
                      ranked.dropped(),
                      videos.get(number),
                      spaces.holdsImages()
                          ? thinned(episode.length(), FRAMES)
                              .mapToObj(
                                  step ->
                                      Pictures.png(
                                          spaces.image(), episode.observations().row(step)))
                              .toList()
                          : List.of(),
                      traces.stream().map(each -> each.get(number)).toList());
                })
            .toList();
    var report =
        new Report("The episodes of " + name + ", worst first")
            .tiles(
                List.of(
                    new Report.Tile(
                        "Dropped",
                        "%d of %d".formatted(result.dropped(), rows.size()),
                        result.kept() == null
                            ? "--keep writes a copy of the rest"
                            : "the rest are in " + result.kept()),
                    new Report.Tile(
                        "Rightly dropped",
                        "about %.1f"
                            .formatted(
                                result.episodes().stream()
                                    .limit(result.dropped())
                                    .mapToDouble(CurateResult.Ranked::dropProbability)
                                    .sum()),
                        "by the ranking's own uncertainty"),
                    new Report.Tile(
                        "The reward", result.verdict().verdict(), result.verdict().reason())));
    result.notes().forEach(note -> report.finding(Report.Tone.NEUTRAL, "Note: " + note + "."));
    report
        .text("Click an episode to play it.")
        .block(
            "episodes",
            Map.of(
                "header",
                List.of("Rank", "Episode", "Score", "Below the cut", "Answers", ""),
                "rows",
                rows),
            "dev/preflab/reports/episodes.js")
        .write(folder);
  }

  private static IntStream thinned(int steps, int most) {
    return IntStream.range(0, Math.min(steps, most))
        .map(i -> (int) ((long) i * steps / Math.min(steps, most)));
  }

  /** Returns a column of each episode, on one scale. */
  private static List<Trace> traces(String name, List<Rows> episodes, int column) {
    List<double[]> values =
        episodes.stream()
            .map(
                rows ->
                    thinned(rows.count(), POINTS)
                        .mapToDouble(step -> rows.row(step)[column])
                        .toArray())
            .toList();
    var range = values.stream().flatMapToDouble(DoubleStream::of).summaryStatistics();
    return values.stream()
        .map(
            own ->
                new Trace(
                    name,
                    DoubleStream.of(own)
                        .mapToInt(
                            value ->
                                (int)
                                    (100
                                        * (value - range.getMin())
                                        / (range.getMax() - range.getMin())))
                        .toArray()))
        .toList();
  }

  /**
   * Puts a small video of each episode and camera into the folder, and returns their paths in it.
   */
  private static List<List<String>> previews(LoadedData data, Path folder, Setup setup) {
    List<Episode> episodes = data.dataset().episodes();
    List<Path> files;
    try (var conversions = new Conversions()) {
      files =
          conversions.small(
              episodes.stream()
                  .flatMap(
                      episode ->
                          data.videosOf(episode).stream()
                              .map(video -> Map.entry(video, episode.length())))
                  .toList(),
              setup.progress());
    } catch (BadInputException e) {
      setup.note("the report shows time series in place of the videos: " + e.getMessage());
      return Collections.nCopies(episodes.size(), List.of());
    }
    List<List<String>> names = new ArrayList<>();
    int file = 0;
    for (Episode episode : episodes) {
      names.add(new ArrayList<>());
      for (int camera = 0; camera < data.videosOf(episode).size(); camera++) {
        Path source = files.get(file++);
        names.getLast().add("%s/%d-%d.webm".formatted(PREVIEWS, names.size() - 1, camera));
        Path target = folder.resolve(names.getLast().getLast());
        OutputPaths.createParent(target);
        AtomicFiles.write(target, temporary -> Files.copy(source, temporary));
      }
    }
    return names;
  }
}
