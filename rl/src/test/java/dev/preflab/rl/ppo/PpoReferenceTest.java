package dev.preflab.rl.ppo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.preflab.nn.Activation;
import dev.preflab.nn.DenseWeights;
import dev.preflab.nn.DistinctRows;
import dev.preflab.nn.Matrix;
import dev.preflab.nn.Network;
import dev.preflab.nn.Parameter;
import dev.preflab.rl.ActionScale;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Spaces;
import dev.preflab.testing.Shared;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@Tag("reference")
class PpoReferenceTest {
  private static final float TOLERANCE = 2e-5f;
  private static final List<String> ACTOR =
      List.of("mlp_extractor.policy_net.0", "mlp_extractor.policy_net.2", "action_net");
  private static final List<String> CRITIC =
      List.of("mlp_extractor.value_net.0", "mlp_extractor.value_net.2", "value_net");

  @Test
  void advantagesMatchStableBaselines() {
    for (JsonNode recorded : Shared.referenceJson("ppo/gae.json").get("cases")) {
      float[] values = Shared.floats(recorded.get("values"));
      float[] last = Shared.floats(recorded.get("last_values"));
      int copies = last.length;
      Spaces spaces = Spaces.of(List.of("x"), ActionSpace.Discrete.of(2));
      var rollout = new Rollout(spaces, copies, values.length);
      float[] next = new float[values.length];
      for (int i = 0; i < values.length; i++) {
        rollout.terminated()[i] =
            recorded.get("terminated").get(i / copies).get(i % copies).asBoolean();
        rollout.truncated()[i] =
            recorded.get("truncated").get(i / copies).get(i % copies).asBoolean();
        next[i] =
            rollout.cutOff(i)
                ? recorded.get("final_observation_values").get(i / copies).get(i % copies).asFloat()
                : i + copies < values.length ? values[i + copies] : last[i % copies];
      }
      var samples = new Samples(spaces, values.length);
      Advantages.generalised(
          rollout,
          Shared.floats(recorded.get("rewards")),
          values,
          next,
          recorded.get("gamma").asDouble(),
          recorded.get("gae_lambda").asDouble(),
          samples);
      assertThat(samples.advantages())
          .containsExactly(Shared.floats(recorded.get("advantages")), within(TOLERANCE));
      assertThat(samples.returns())
          .containsExactly(Shared.floats(recorded.get("returns")), within(TOLERANCE));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"discrete", "gaussian"})
  void minibatchesMatchStableBaselines(String kind) {
    for (JsonNode recorded : Shared.referenceJson("ppo/minibatch_" + kind + ".json").get("cases")) {
      JsonNode weights = recorded.get("weights");
      JsonNode batch = recorded.get("batch");
      int outputs = weights.get("action_net.bias").size();
      int inputs = batch.get("observations").get(0).size();
      int count = batch.get("returns").size();
      Spaces spaces =
          Spaces.of(
              Spaces.numbered("o", inputs),
              kind.equals("discrete")
                  ? ActionSpace.Discrete.of(outputs)
                  : ActionSpace.Continuous.unbounded(Spaces.numbered("a", outputs)));
      var model =
          new ActorCritic(
              new Network(List.of()),
              network(weights, ACTOR),
              network(weights, CRITIC),
              ActionDistribution.of(spaces.actions(), ActionScale.NONE));
      model
          .distribution()
          .parameters()
          .forEach(p -> p.values().setAll(Shared.floats(weights.get("log_std"))));
      var distinct = new DistinctRows(inputs);
      var samples =
          new Samples(
              new Inputs.Vectors(distinct, new float[inputs]),
              new int[count],
              Shared.floats(batch.get("actions")),
              Shared.floats(batch.get("old_log_probs")),
              Shared.floats(batch.get("advantages")),
              Shared.floats(batch.get("returns")));
      Arrays.setAll(
          samples.rows(), i -> distinct.add(Shared.floats(batch.get("observations").get(i)), 0));
      var update =
          new PpoUpdate(model, settings(recorded.get("hyperparameters"), count), spaces, samples);

      Losses losses = update.addGradient(0, count);
      Map.of(
              "policy_loss",
              losses.policy,
              "value_loss",
              losses.value,
              "entropy",
              losses.entropy,
              "approx_kl",
              losses.kl,
              "clip_fraction",
              losses.clipped)
          .forEach(
              (name, sum) ->
                  assertThat(sum / count)
                      .as(name)
                      .isCloseTo(recorded.get(name).asDouble(), within(2e-5)));
      compare(model, Parameter::gradient, recorded.get("gradients"));
      update.descend();
      compare(model, Parameter::values, recorded.get("weights_after_1_step"));
      for (int step = 0; step < 2; step++) {
        update.addGradient(0, count);
        update.descend();
      }
      compare(model, Parameter::values, recorded.get("weights_after_3_steps"));
    }
  }

  private static PpoSettings settings(JsonNode given, int count) {
    return new PpoSettings(
        1,
        count,
        count,
        1,
        given.get("learning_rate").asDouble(),
        0.99,
        0.95,
        given.get("ent_coef").asDouble(),
        given.get("clip_range").asDouble(),
        given.get("vf_coef").asDouble(),
        given.get("max_grad_norm").asDouble(),
        1,
        Activation.TANH,
        given.get("normalize_advantage").asBoolean(),
        false);
  }

  private static Network network(JsonNode weights, List<String> names) {
    return new Network(
        names.stream()
            .map(
                name ->
                    new DenseWeights(
                            Shared.transposed(weights.get(name + ".weight")),
                            Shared.floats(weights.get(name + ".bias")),
                            name.startsWith("mlp") ? Activation.TANH : Activation.IDENTITY)
                        .toLayer())
            .toList());
  }

  private static void compare(
      ActorCritic model, Function<Parameter, Matrix> part, JsonNode expected) {
    List<String> names =
        Stream.concat(
                Stream.concat(ACTOR.stream(), CRITIC.stream())
                    .flatMap(layer -> Stream.of(layer + ".weight", layer + ".bias")),
                Stream.of("log_std"))
            .toList();
    for (int i = 0; i < model.parameters().size(); i++) {
      JsonNode values = expected.get(names.get(i));
      assertThat(part.apply(model.parameters().get(i)).toArray())
          .as(names.get(i))
          .containsExactly(
              names.get(i).endsWith("weight") ? Shared.transposed(values) : Shared.floats(values),
              within(TOLERANCE));
    }
  }
}
