package dev.preflab.bench.results;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.preflab.bench.suite.Cell;
import java.util.List;
import java.util.Map;

/**
 * A cell's stored runs, summed up.
 *
 * @param seeds those that have a stored run
 * @param main the first of the scores
 * @param metrics means over the seeds
 * @param paper the figures that a paper prints for this cell
 * @param minutes that each run took, if they were timed
 * @param graph the first seed's preference graph, if the suite asks for graphs
 */
public record CellResult(
    String task,
    String method,
    Map<String, String> axes,
    List<Long> seeds,
    @JsonUnwrapped ScoreResult main,
    Map<String, ScoreResult> scores,
    Map<String, Double> metrics,
    Map<String, Double> paper,
    @JsonIgnore List<Double> minutes,
    @JsonIgnore Cell cell,
    @JsonIgnore Map<String, MeanCurve> curves,
    @JsonIgnore List<int[]> graph) {

  public ScoreResult score(String name) {
    return scores.getOrDefault(name, ScoreResult.EMPTY);
  }
}
