package dev.preflab.bench.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.preflab.testing.Shared;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class StatisticsTest {
  @Test
  @Tag("reference")
  void samplesAndStudentsTestMatchSciPy() {
    for (JsonNode test : Shared.referenceJson("stats/welch.json").get("cases")) {
      Sample a = Sample.of(Shared.doubles(test.get("a")));
      Sample b = Sample.of(Shared.doubles(test.get("b")));
      assertThat(a.mean()).isCloseTo(test.get("mean_a").asDouble(), within(1e-9));
      assertThat(b.sd()).isCloseTo(test.get("std_b").asDouble(), within(1e-9));
      assertThat(Significance.higherMean(a, b))
          .isCloseTo(test.get("student_p_greater").asDouble(), within(1e-9));
    }
  }

  @Test
  @Tag("reference")
  void thePapersMeansGiveItsTable5() {
    for (JsonNode row : Shared.referenceJson("stats/paper_tables.json").get("table5")) {
      int n = row.get("n").asInt();
      double p =
          Significance.higherMean(
              new Sample(n, row.get("mean").asDouble(), row.get("std").asDouble()),
              new Sample(
                  n, row.get("baseline_mean").asDouble(), row.get("baseline_std").asDouble()));
      assertThat(p).isCloseTo(row.get("student_p").asDouble(), within(1e-9));
      // The printed means and the printed p-value are both rounded.
      double[] allowed = Shared.doubles(row.get("student_p_range"));
      assertThat(p)
          .isCloseTo(row.get("printed_p").asDouble(), within(0.005 + allowed[1] - allowed[0]));
    }
  }

  @Test
  @Tag("reference")
  void thePapersCountsGiveItsTable3() {
    for (JsonNode row : Shared.referenceJson("stats/paper_tables.json").get("table3")) {
      assertThat(boschloo(row))
          .isCloseTo(row.get("boschloo_p_less").asDouble(), within(1e-6))
          .isCloseTo(row.get("printed_p").asDouble(), within(0.0005));
    }
  }

  @Test
  @Tag("reference")
  void boschloosTestMatchesSciPy() {
    for (JsonNode test : Shared.referenceJson("stats/proportions.json").get("cases")) {
      assertThat(boschloo(test)).isCloseTo(test.get("boschloo_p_less").asDouble(), within(1e-6));
    }
  }

  private static double boschloo(JsonNode test) {
    return Significance.fewerFailures(
        test.get("k1").asInt(),
        test.get("n1").asInt(),
        test.get("k2").asInt(),
        test.get("n2").asInt());
  }

  @Test
  @Tag("reference")
  void graphMeasuresMatchNetworkX() {
    Map<String, String> recordedAs =
        Map.of(
            "nodes", "num_nodes",
            "edges", "num_edges",
            "clustering", "average_clustering",
            "chains", "num_chains",
            "efficiency", "largest_component_global_efficiency");
    for (JsonNode graph : Shared.referenceJson("stats/graphs.json").get("graphs")) {
      List<int[]> edges =
          graph
              .get("edges")
              .valueStream()
              .map(edge -> new int[] {edge.get(0).asInt(), edge.get(1).asInt()})
              .toList();
      Map<String, Double> measures =
          new PreferenceGraph(graph.get("num_nodes").asInt(), edges).measures();
      recordedAs.forEach(
          (ours, theirs) ->
              assertThat(measures.get(ours))
                  .as(ours)
                  .isCloseTo(graph.get(theirs).asDouble(), within(1e-9)));
    }
  }

  @Test
  void aPairAskedTwiceIsOneEdge() {
    var graph = new PreferenceGraph(List.of(new int[] {0, 1}, new int[] {1, 0}, new int[] {1, 2}));
    assertThat(graph.measures()).containsEntry("edges", 2.0).containsEntry("chains", 0.0);
  }

  @Test
  void samplesWithoutSpreadStillHaveAPValue() {
    assertThat(Significance.higherMean(Sample.of(19, 19), Sample.of(19, 19))).isEqualTo(0.5);
    assertThat(Significance.higherMean(Sample.of(19, 19), Sample.of(0, 0))).isZero();
    assertThat(Significance.higherMean(Sample.of(0, 0), Sample.of(19, 19))).isOne();
    assertThat(Significance.higherMean(Sample.of(19, 19), Sample.of(0, 19))).isBetween(0.1, 0.3);
  }

  @Test
  void theBootstrapOfALargeSampleIsTheNormalInterval() {
    RandomGenerator random = new SplittableRandom(1);
    double[] values = DoubleStream.generate(random::nextGaussian).limit(400).toArray();
    Sample sample = Sample.of(values);
    double reach = 1.96 * sample.sd() / 20;
    assertThat(Sample.bootstrapInterval(values))
        .containsExactly(
            new double[] {sample.mean() - reach, sample.mean() + reach}, within(0.005));
  }
}
