package dev.preflab.bench.results;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.preflab.bench.runs.Outcome;
import dev.preflab.bench.stats.Sample;
import dev.preflab.bench.stats.Significance;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * One score over a cell's seeds. A figure is null where there are too few runs for it, and the
 * p-values are null for the baseline.
 *
 * @param returns by seed
 * @param interval the 95% bootstrap interval of the mean; empty for fewer than two runs
 * @param best the most that is possible, if known
 * @param failures runs at or below half of the best, or the suite's own bound
 */
public record ScoreResult(
    List<Double> returns,
    @Nullable Double mean,
    @Nullable Double sd,
    @Nullable Double pValue,
    List<Double> interval,
    @Nullable Double best,
    @Nullable Integer failures,
    @JsonProperty("failures_p_value") @Nullable Double failuresPValue) {
  static final ScoreResult EMPTY =
      new ScoreResult(List.of(), null, null, null, List.of(), null, null, null);

  static ScoreResult of(List<Outcome.Score> scores, @Nullable Double failsAt) {
    double[] values = scores.stream().mapToDouble(Outcome.Score::value).toArray();
    Sample sample = Sample.of(values);
    double[] bests =
        scores.stream()
            .map(Outcome.Score::best)
            .filter(Objects::nonNull)
            .mapToDouble(Double::doubleValue)
            .toArray();
    Double best = bests.length == 0 ? null : Sample.of(bests).mean();
    Double bound = failsAt == null && best != null ? Double.valueOf(best / 2) : failsAt;
    boolean spreads = values.length >= 2;
    return new ScoreResult(
        DoubleStream.of(values).boxed().toList(),
        sample.mean(),
        spreads ? sample.sd() : null,
        null,
        spreads ? DoubleStream.of(Sample.bootstrapInterval(values)).boxed().toList() : List.of(),
        best,
        bound == null
            ? null
            : (int) DoubleStream.of(values).filter(value -> value <= bound).count(),
        null);
  }

  /** Returns this with its p-values. */
  ScoreResult against(ScoreResult baseline) {
    Double higher =
        sd == null || baseline.sd == null
            ? null
            : Significance.higherMean(sample(), baseline.sample());
    Double fewer =
        failures == null || baseline.failures == null
            ? null
            : Significance.fewerFailures(
                failures, returns.size(), baseline.failures, baseline.returns.size());
    return new ScoreResult(returns, mean, sd, higher, interval, best, failures, fewer);
  }

  private Sample sample() {
    return new Sample(returns.size(), requireNonNull(mean), requireNonNull(sd));
  }
}
