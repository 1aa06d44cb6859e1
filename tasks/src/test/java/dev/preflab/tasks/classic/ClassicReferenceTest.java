package dev.preflab.tasks.classic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.preflab.rl.Simulator;
import dev.preflab.testing.Shared;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("reference")
class ClassicReferenceTest {
  /** Calls the check with the state before each recorded step, and that step. */
  private static void eachStep(
      String file, Simulator simulator, BiConsumer<double[], JsonNode> check) {
    JsonNode recording = Shared.referenceJson(file);
    assertThat(simulator.timeLimit()).isEqualTo(recording.get("max_episode_steps").asInt());
    for (JsonNode episode : recording.get("episodes")) {
      JsonNode before = episode;
      for (JsonNode step : episode.get("steps")) {
        check.accept(Shared.doubles(before.get("state")), step);
        float[] observation = new float[simulator.spaces().observationSize()];
        simulator.observe(observation, 0);
        assertThat(observation)
            .containsExactly(Shared.floats(step.get("observation")), within(1e-6f));
        assertThat(simulator.terminated()).isEqualTo(step.get("terminated").asBoolean());
        before = step;
      }
    }
  }

  @Test
  void cartPoleMatchesGymnasium() {
    var cart = new CartPole();
    eachStep(
        "classic/cartpole.json",
        cart,
        (state, step) -> {
          System.arraycopy(state, 0, cart.state, 0, 4);
          assertThat(cart.step(Shared.floats(step.get("action")), 0, null))
              .isEqualTo(step.get("reward").asDouble());
          assertThat(cart.state).containsExactly(Shared.doubles(step.get("state")), within(1e-9));
        });
  }

  @Test
  void pendulumMatchesGymnasium() {
    var pendulum = new Pendulum();
    eachStep(
        "classic/pendulum.json",
        pendulum,
        (state, step) -> {
          pendulum.angle = state[0];
          pendulum.speed = state[1];
          assertThat(pendulum.apply(step.get("action").get(0).asDouble()))
              .isCloseTo(step.get("reward").asDouble(), within(1e-9));
          assertThat(new double[] {pendulum.angle, pendulum.speed})
              .containsExactly(Shared.doubles(step.get("state")), within(1e-9));
        });
  }
}
