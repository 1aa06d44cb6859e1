package dev.preflab.bench.suite;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a suite's results are shown. None of it affects a run.
 *
 * @param baseline the label of the method that the others are tested against
 * @param failsAt the score at or below which a run fails, in place of half of the best
 * @param metrics those whose means the terminal shows; the files have them all
 * @param graphs whether to measure and draw the preference graphs
 */
public record Presentation(
    String title,
    String description,
    String baseline,
    @Nullable Double failsAt,
    List<String> metrics,
    boolean graphs,
    List<Published> paper) {

  /** The figures that a paper prints for one task and method. */
  public record Published(String task, String method, Map<String, Double> figures) {}

  /** Returns the paper's figures for a cell; empty if it has none. */
  public Map<String, Double> published(String task, String method) {
    return paper.stream()
        .filter(entry -> entry.task().equals(task) && entry.method().equals(method))
        .map(Published::figures)
        .findFirst()
        .orElse(Map.of());
  }
}
