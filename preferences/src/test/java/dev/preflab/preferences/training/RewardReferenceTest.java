package dev.preflab.preferences.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.preflab.nn.Activation;
import dev.preflab.nn.DenseWeights;
import dev.preflab.nn.LayerWeights;
import dev.preflab.nn.Network;
import dev.preflab.nn.NetworkWeights;
import dev.preflab.preferences.clips.BradleyTerry;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.model.InputEncoding;
import dev.preflab.preferences.model.NetworkReward;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.testing.Shared;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("reference")
class RewardReferenceTest {
  @Test
  void theLossMatchesImitation() {
    for (JsonNode pair : Shared.referenceJson("preference/loss.json").get("pairs")) {
      double lead =
          DoubleStream.of(Shared.doubles(pair.get("rewards1"))).sum()
              - DoubleStream.of(Shared.doubles(pair.get("rewards2"))).sum();
      for (JsonNode result : pair.get("results")) {
        double noise = result.get("noise_prob").asDouble();
        double label = result.get("label").asDouble();
        assertThat(BradleyTerry.probability(lead, noise))
            .isCloseTo(result.get("probability").asDouble(), within(2e-5));
        assertThat(BradleyTerry.slope(lead, label, noise))
            .isCloseTo(result.get("dloss_dreturn1").asDouble(), within(2e-5));
        // The recording takes log(1 − p) in 32 bits, which loses digits as p nears 1.
        assertThat(BradleyTerry.loss(lead, label, noise))
            .isCloseTo(
                result.get("loss").asDouble(), within(2e-5 + 1e-7 * Math.exp(Math.max(0, lead))));
      }
    }
  }

  @Test
  void theNetworkAndItsGradientsMatchImitation() {
    List<String> names = List.of("mlp.dense0", "mlp.dense1", "mlp.dense_final");
    for (JsonNode recorded : Shared.referenceJson("preference/network.json").get("cases")) {
      JsonNode weights = recorded.get("weights");
      var start =
          new NetworkWeights(
              names.stream()
                  .<LayerWeights>map(
                      name ->
                          new DenseWeights(
                              Shared.transposed(weights.get(name + ".weight")),
                              Shared.floats(weights.get(name + ".bias")),
                              name.endsWith("final") ? Activation.IDENTITY : Activation.RELU))
                  .toList());
      int size = recorded.at("/observations/0/0/0").size();
      InputEncoding inputs =
          InputEncoding.raw(
              Spaces.of(
                  Spaces.numbered("o", size), ActionSpace.Discrete.of(start.inputs() - size)));
      BiFunction<Integer, Integer, Clip> clip =
          (pair, side) ->
              Clip.whole(
                  new Episode(
                      Rows.of(
                          size, Shared.floats(recorded.get("observations").get(pair).get(side))),
                      Rows.of(1, Shared.floats(recorded.get("actions").get(pair).get(side)))));
      double[] labels = Shared.doubles(recorded.get("labels"));
      List<Preference> preferences =
          IntStream.range(0, labels.length)
              .mapToObj(i -> new Preference(clip.apply(i, 0), clip.apply(i, 1), labels[i]))
              .toList();

      float[] expected = Shared.floats(recorded.get("rewards"));
      float[] rewards = new float[expected.length];
      new NetworkReward(inputs, List.of(start), 0)
          .evaluator()
          .score(Preference.clipsOf(preferences), rewards, new float[rewards.length]);
      assertThat(rewards).containsExactly(expected, within(2e-5f));

      Network network = start.toNetwork();
      var data = new EncodedPairs(inputs);
      double loss =
          new PairLoss(network, data, recorded.get("noise_prob").asDouble())
              .accumulate(
                  data.encode(preferences),
                  IntStream.range(0, labels.length).toArray(),
                  0,
                  labels.length);
      assertThat(loss / labels.length).isCloseTo(recorded.get("loss").asDouble(), within(2e-5));
      for (int layer = 0; layer < names.size(); layer++) {
        assertThat(network.parameters().get(2 * layer).gradient().toArray())
            .containsExactly(
                Shared.transposed(recorded.get("gradients").get(names.get(layer) + ".weight")),
                within(2e-5f));
        assertThat(network.parameters().get(2 * layer + 1).gradient().toArray())
            .containsExactly(
                Shared.floats(recorded.get("gradients").get(names.get(layer) + ".bias")),
                within(2e-5f));
      }
    }
  }
}
