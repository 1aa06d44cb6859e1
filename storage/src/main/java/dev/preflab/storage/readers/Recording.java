package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * All that one file or dataset holds.
 *
 * @param path the file, or the folder of a dataset that has several
 * @param notes what was left out or is missing, in words for the user
 * @param imageShape if its one column of observations holds images, their shape; else empty
 */
public record Recording(
    DataKind kind,
    Path path,
    Columns observations,
    Columns actions,
    List<RawEpisode> episodes,
    List<String> notes,
    List<Integer> imageShape,
    Details details) {
  /** What only one kind of file has. */
  public sealed interface Details {}

  /** Nothing more. */
  public record Plain() implements Details {}

  /** For each pair i, the probability that episode 2i is preferred to episode 2i + 1. */
  public record PairLabels(List<Double> targets) implements Details {}

  /** The steps in a second. */
  public record FrameRate(double fps) implements Details {}

  /**
   * Where the steps lie in flat arrays.
   *
   * @param rewards the name of the array of rewards, which need not exist
   * @param shape that of an array with one value for each step
   * @param rows for each episode, its steps' places in such an array
   */
  public record Layout(String rewards, long[] shape, List<int[]> rows) implements Details {}

  public Recording {
    require(!episodes.isEmpty(), path + ": it holds no steps");
    require(
        !observations.all().isEmpty(),
        path
            + ": it has no observations that are numbers or categories"
            + (notes.isEmpty() ? "" : " (" + String.join("; ", notes) + ")"));
  }

  static Recording of(
      DataKind kind,
      Path path,
      Observations observations,
      Columns actions,
      List<RawEpisode> episodes,
      Details details) {
    return new Recording(
        kind,
        path,
        observations.columns(),
        actions,
        episodes,
        observations.notes(),
        observations.imageShape(),
        details);
  }

  public Recording withColumns(Columns newObservations, Columns newActions) {
    return new Recording(
        kind, path, newObservations, newActions, episodes, notes, imageShape, details);
  }

  public Recording withEpisodes(List<RawEpisode> others) {
    return new Recording(kind, path, observations, actions, others, notes, imageShape, details);
  }

  public Recording withEpisodes(UnaryOperator<RawEpisode> change) {
    return withEpisodes(episodes.stream().map(change).toList());
  }

  Recording noting(List<String> more) {
    return new Recording(
        kind,
        path,
        observations,
        actions,
        episodes,
        Stream.concat(notes.stream(), more.stream()).toList(),
        imageShape,
        details);
  }
}
