package dev.preflab.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.core.Progress;
import dev.preflab.storage.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterTest {
  @TempDir Path folder;
  private final List<String> sent = new ArrayList<>();

  private BenchJob.Result onCluster(SmallBench bench, UnaryOperator<String> journey) {
    BiConsumer<List<String>, Consumer<String>> cluster =
        (orders, replies) -> {
          sent.addAll(orders);
          orders
              .reversed()
              .forEach(order -> replies.accept(BenchJob.fulfil(journey.apply(order), 1)));
        };
    var request =
        new BenchRequest(
            bench.file.toString(),
            bench.tasks,
            bench.methods,
            bench.seeds,
            bench.keys,
            null,
            bench.out);
    return BenchJob.run(request, cluster, Progress.NONE, bench.warnings::add);
  }

  @Test
  void aClusterGoesOnFromAPlainCallAndGivesItsTable() throws IOException {
    var plain = new SmallBench(folder.resolve("plain"));
    var spread = new SmallBench(folder.resolve("spread"));
    spread.seeds = 1;
    spread.methods = List.of("baseline");
    spread.run();
    spread.seeds = null;
    spread.methods = List.of();

    BenchJob.Result result = onCluster(spread, order -> order);

    assertThat(SmallBench.cells(result)).isEqualTo(SmallBench.cells(plain.run()));
    assertThat(result.tally()).isEqualTo(new Tally(1, 5, List.of()));
    assertThat(sent)
        .as("one order for each dataset, with the expert that is stored already")
        .extracting(order -> Json.MAPPER.readValue(order, Order.class).shared().size())
        .containsExactly(1, 0, 0);
    assertThat(spread.stored("experts")).hasSize(3);
    assertThat(spread.run().tally().reused()).isEqualTo(6);
  }

  @Test
  void aMachineThatWouldMakeOtherRunsMakesNone() throws IOException {
    var bench = new SmallBench(folder);
    BenchJob.Result result = onCluster(bench, order -> order.replace("\"16\\\"", "\"17\\\""));
    assertThat(result.tally().errors()).hasSize(6);
    assertThat(bench.warnings).allMatch(warning -> warning.contains("another build"));
    assertThat(bench.stored("runs")).isEmpty();
  }
}
