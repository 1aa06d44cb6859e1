package dev.preflab.video;

import dev.preflab.preferences.formula.Clause;
import dev.preflab.preferences.formula.FormulaReward;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.VideoColumns;
import dev.preflab.storage.Glimpse;
import dev.preflab.storage.SavedModel;
import dev.preflab.storage.VideoEncoding;
import dev.preflab.storage.datasets.LoadedData;
import dev.preflab.storage.readers.VideoReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the frames that show what a reward makes of video. */
public final class Glimpses {
  private static final int SHOWN = 3;

  private record Moment(RecordedEpisode episode, int step, double worth) {}

  private Glimpses() {}

  /**
   * Returns the highest and the lowest frames of different episodes, for the camera that counts
   * most; none unless a formula sees video.
   */
  public static List<Glimpse> of(SavedModel saved, LoadedData data, String device) {
    VideoEncoding encoding = saved.video();
    if (encoding == null || !(saved.model() instanceof FormulaReward formula)) {
      return List.of();
    }
    List<String> names = formula.spaces().observationNames();
    List<VideoColumns.Block> blocks = VideoColumns.blocks(names);
    Clause clause =
        formula.clauses().stream()
            .filter(each -> VideoColumns.among(names).get(each.firstColumn()))
            .findFirst()
            .orElse(null);
    if (clause == null) {
      return List.of();
    }
    int block = blocks.indexOf(VideoColumns.blockOf(clause.firstColumn(), names).orElseThrow());
    var basis = new Basis(encoding.blocks().get(block));
    float[] weights = clause.weights();
    Function<Episode, Optional<VideoReference>> videos =
        episode -> Embedding.videoOf(basis.block.camera(), data.videosOf(episode));
    List<Moment> moments =
        data.dataset().recorded().stream()
            .filter(each -> videos.apply(each.episode()).isPresent())
            .flatMap(each -> extremes(each, weights, blocks.get(block).first()))
            .sorted(Comparator.comparingDouble(Moment::worth))
            .toList();
    List<Glimpse> glimpses = new ArrayList<>();
    try (var features =
        new Features(basis.block.encoded() ? encoding.encoder() : "", device, encoding.side())) {
      for (boolean high : List.of(true, false)) {
        for (Moment moment :
            (high ? moments.reversed() : moments).subList(0, Math.min(SHOWN, moments.size() / 2))) {
          var frame =
              new Stretch(
                  videos.apply(moment.episode.episode()).orElseThrow(), List.of(moment.step));
          glimpses.add(
              new Glimpse(
                  moment.episode.id(),
                  moment.step,
                  basis.block.camera(),
                  high,
                  features.workers.call("picture", frame.arguments()).data().array(),
                  looks(
                      basis.of(features.read(features.covered(frame), basis.block.encoded())),
                      weights)));
        }
      }
    }
    return glimpses;
  }

  /** Returns an episode's lowest frame and its highest; none if its video could not be read. */
  private static Stream<Moment> extremes(
      RecordedEpisode episode, float[] weights, int firstColumn) {
    List<Moment> moments =
        IntStream.range(0, episode.episode().length())
            .mapToObj(
                step ->
                    new Moment(
                        episode,
                        step,
                        worth(weights, episode.episode().observations().row(step), firstColumn)))
            .sorted(Comparator.comparingDouble(Moment::worth))
            .toList();
    return moments.stream().anyMatch(moment -> moment.worth == 0)
        ? Stream.empty()
        : Stream.of(moments.getFirst(), moments.getLast());
  }

  private static double worth(float[] weights, float[] values, int from) {
    return IntStream.range(0, weights.length).mapToDouble(i -> weights[i] * values[from + i]).sum();
  }

  private static List<Double> looks(float[] covered, float[] weights) {
    double[] changes =
        IntStream.range(1, covered.length / weights.length)
            .mapToDouble(
                cell ->
                    Math.abs(
                        worth(weights, covered, cell * weights.length)
                            - worth(weights, covered, 0)))
            .toArray();
    double most = DoubleStream.of(changes).max().orElseThrow() + 1e-12;
    return DoubleStream.of(changes).mapToObj(change -> change / most).toList();
  }
}
