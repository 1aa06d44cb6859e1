package dev.preflab.bench.results;

import dev.preflab.bench.runs.Outcome;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import org.apache.commons.statistics.descriptive.DoubleStatistics;
import org.apache.commons.statistics.descriptive.Statistic;

/** The curves of several seeds, of which only running statistics are kept. */
public final class MeanCurve {
  private final String xLabel;
  private final Map<Double, DoubleStatistics> points = new TreeMap<>();

  MeanCurve(String xLabel) {
    this.xLabel = xLabel;
  }

  void add(Outcome.Curve curve) {
    for (int i = 0; i < curve.x().length; i++) {
      points
          .computeIfAbsent(
              curve.x()[i], _ -> DoubleStatistics.of(Statistic.MEAN, Statistic.STANDARD_DEVIATION))
          .accept(curve.y()[i]);
    }
  }

  public String xLabel() {
    return xLabel;
  }

  public Set<Double> xs() {
    return Collections.unmodifiableSet(points.keySet());
  }

  /** Returns the mean plus this many standard errors at each x; NaN where no run has a point. */
  public double[] at(double[] xs, double standardErrors) {
    return DoubleStream.of(xs)
        .mapToObj(points::get)
        .mapToDouble(
            point ->
                point == null
                    ? Double.NaN
                    : point.getAsDouble(Statistic.MEAN)
                        + standardErrors
                            * point.getAsDouble(Statistic.STANDARD_DEVIATION)
                            / Math.sqrt((double) point.getCount()))
        .toArray();
  }
}
