package dev.preflab.rl.offpolicy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.preflab.core.Partner;
import dev.preflab.core.Seeds;
import dev.preflab.nn.Matrix;
import dev.preflab.nn.Parameter;
import dev.preflab.testing.Shared;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.function.DoubleSupplier;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SacUpdateTest {
  private static final Seeds SEEDS = new Seeds(1);

  private record RecordedNoise(PrimitiveIterator.OfDouble values) implements RandomGenerator {
    @Override
    public double nextGaussian() {
      return values.nextDouble();
    }

    @Override
    public long nextLong() {
      throw new UnsupportedOperationException();
    }
  }

  private static SacUpdate small(double pessimism) {
    SacSettings settings =
        SacTest.settings(
            "batch-size=7 actor-width=9 critic-width=9 actor-delay=1 learning-rate=0.01 tau=0.1"
                + " target-entropy=-0.5 pessimism="
                + pessimism);
    return new SacUpdate(settings, 3, 2, SEEDS.random());
  }

  /** The recording is made by {@code src/test/python/record_sac.py}. */
  @Test
  void updatesMatchStableBaselines3() throws IOException {
    JsonNode recorded;
    try (InputStream in = getClass().getResourceAsStream("/sb3-sac.json")) {
      recorded = JsonMapper.shared().readTree(in);
    }
    SacUpdate update = small(1);
    List<Parameter> parameters = update.parameters();
    for (int i = 0; i < recorded.get("before").size(); i++) {
      parameters.get(i).values().setAll(Shared.floats(recorded.get("before").get(i)));
    }
    for (JsonNode step : recorded.get("updates")) {
      var batch =
          new Batch(
              Matrix.of(3, Shared.floats(step.get("observations"))),
              Matrix.of(2, Shared.floats(step.get("actions"))),
              Shared.floats(step.get("returns")),
              Shared.floats(step.get("discounts")),
              Matrix.of(3, Shared.floats(step.get("next_observations"))));
      var noise = step.get("noise").valueStream().mapToDouble(JsonNode::asDouble).iterator();
      var totals = new SacUpdate.Totals();
      update.run(batch, new RecordedNoise(noise), Partner.NONE, totals);
      assertThat(totals.valueLoss).isCloseTo(step.get("value_loss").asDouble(), within(1e-4));
      assertThat(totals.entropy).isCloseTo(step.get("entropy").asDouble(), within(1e-3));
    }
    for (int i = 0; i < recorded.get("after").size(); i++) {
      assertThat(parameters.get(i).values().toArray())
          .as("parameter %d", i)
          .containsExactly(Shared.floats(recorded.get("after").get(i)), within(2e-5f));
    }
  }

  @Test
  void theActorsGradientMatchesFiniteDifferences() {
    SacUpdate update = small(0.5);
    var observations = new Matrix(7, 3);
    RandomGenerator random = SEEDS.random("observations");
    for (int i = 0; i < 21; i++) {
      observations.set(i / 3, i % 3, (float) random.nextGaussian());
    }
    DoubleSupplier loss =
        () -> {
          Matrix actions = update.actor().sample(observations, SEEDS.random("noise"));
          double sum = 0;
          for (int row = 0; row < 7; row++) {
            var input = new Matrix(1, 5);
            observations.copyRow(row, input.data(), 0);
            actions.copyRow(row, input.data(), 3);
            double first = update.critics().get(0).network().forward(input).get(0, 0);
            double second = update.critics().get(1).network().forward(input).get(0, 0);
            sum += 0.75 * Math.min(first, second) + 0.25 * Math.max(first, second);
          }
          return -sum / 7 - update.temperature() * update.actor().entropy();
        };
    double _ = update.addActorGradient(observations, SEEDS.random("noise"), Partner.NONE);
    for (Parameter parameter : update.actor().parameters()) {
      Matrix values = parameter.values();
      for (int i = 0; i < values.rows() * values.columns(); i++) {
        int row = i / values.columns();
        int column = i % values.columns();
        values.add(row, column, 1e-3f);
        double above = loss.getAsDouble();
        values.add(row, column, -2e-3f);
        double below = loss.getAsDouble();
        values.add(row, column, 1e-3f);
        assertThat((double) parameter.gradient().get(row, column))
            .isCloseTo((above - below) / 2e-3, within(1e-4));
      }
    }
  }
}
