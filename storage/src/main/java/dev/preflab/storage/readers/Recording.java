package dev.preflab.storage.readers;

import static dev.preflab.core.BadInputException.require;

import java.nio.file.Path;
import java.util.List;

/**
 * All that one file or dataset holds.
 *
 * @param path the file, or the folder of a dataset that has several
 * @param pairLabels for a pair file, the probability that episode 2i is preferred to episode 2i + 1
 * @param notes what was left out or is missing, in words for the user
 * @param imageShape if its one column of observations holds images, their shape; else empty
 */
public record Recording(
    DataKind kind,
    Path path,
    List<Column> observations,
    List<Column> actions,
    List<RawEpisode> episodes,
    List<Double> pairLabels,
    List<String> notes,
    List<Integer> imageShape) {
  /** What columns are called, with their number, when the file gives them no names. */
  public static final String UNNAMED_OBSERVATION = "obs";

  public static final String ACTION = "action";

  /** Makes a recording whose observations are vectors. */
  Recording(
      DataKind kind,
      Path path,
      List<Column> observations,
      List<Column> actions,
      List<RawEpisode> episodes,
      List<Double> pairLabels,
      List<String> notes) {
    this(kind, path, observations, actions, episodes, pairLabels, notes, List.of());
  }

  public Recording {
    require(!episodes.isEmpty(), path + ": it holds no steps");
    require(
        !observations.isEmpty(),
        path
            + ": it has no observations that are numbers or categories"
            + (notes.isEmpty() ? "" : " (" + String.join("; ", notes) + ")"));
  }
}
