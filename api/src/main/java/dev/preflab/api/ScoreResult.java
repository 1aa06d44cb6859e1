package dev.preflab.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;

/**
 * What {@link Preflab#score} wrote.
 *
 * @param ranking the file that ranks all episodes
 * @param best the first few of them, as {@code worst} has the last few of the rest
 */
public record ScoreResult(
    long steps,
    int episodes,
    String path,
    String ranking,
    List<Ranked> best,
    List<Ranked> worst,
    List<String> notes,
    @JsonUnwrapped Verdict verdict) {
  /** An episode's place in the ranking, which starts at 1. */
  public record Ranked(
      int rank,
      String episode,
      int steps,
      @JsonProperty("return") double learnedReturn,
      double uncertainty) {}
}
