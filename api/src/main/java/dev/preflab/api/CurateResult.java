package dev.preflab.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whole episodes, worst first.
 *
 * @param dropped how many of the first are below the cut
 * @param kept the copy without those, if one was asked for
 */
public record CurateResult(
    List<Ranked> episodes,
    int dropped,
    String ranking,
    String report,
    @Nullable String kept,
    List<String> notes,
    @JsonUnwrapped Verdict verdict) {
  /**
   * An episode. One whose score leads by 1 is preferred with probability sigmoid(1).
   *
   * @param rank 1 for the worst
   * @param uncertainty the deviation of its score
   * @param dropProbability that it is truly among the worst that are dropped
   * @param answers how many were about it
   */
  public record Ranked(
      int rank,
      String episode,
      int steps,
      double score,
      double uncertainty,
      double dropProbability,
      int answers,
      boolean dropped) {}
}
