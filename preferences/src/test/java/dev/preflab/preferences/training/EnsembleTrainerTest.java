package dev.preflab.preferences.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.preflab.core.Seeds;
import dev.preflab.nn.Activation;
import dev.preflab.nn.DenseWeights;
import dev.preflab.nn.Layer;
import dev.preflab.nn.Matrix;
import dev.preflab.nn.NetworkWeights;
import dev.preflab.nn.Scaling;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.Beliefs;
import dev.preflab.preferences.loop.Proposal;
import dev.preflab.preferences.loop.Situation;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.Agreement;
import dev.preflab.preferences.model.InputEncoding;
import dev.preflab.preferences.model.NetworkReward;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.preferences.model.RewardScale;
import dev.preflab.preferences.strategies.HighestVariance;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EnsembleTrainerTest {
  private static final Spaces SPACES = Spaces.of(List.of("x", "y"), new ActionSpace.None());
  private static final NetworkSettings NETWORK = new NetworkSettings(16, 3e-3, 1e-4, 32, 0.1);

  private static double trueReturn(Clip clip) {
    return IntStream.range(0, clip.length())
        .mapToDouble(t -> Math.abs(clip.episode().observations().row(t)[0]))
        .sum();
  }

  private static TrainingSet labelled(int pairs, long seed) {
    var random = new SplittableRandom(seed);
    Supplier<Clip> clip =
        () -> {
          float[] values = new float[6];
          IntStream.range(0, values.length).forEach(i -> values[i] = random.nextFloat(-1, 1));
          return Clip.whole(new Episode(Rows.of(2, values), Rows.empty(3)));
        };
    List<Preference> preferences =
        Stream.generate(
                () -> {
                  Clip first = clip.get();
                  Clip second = clip.get();
                  return new Preference(
                      first, second, trueReturn(first) > trueReturn(second) ? 1 : 0);
                })
            .limit(pairs)
            .toList();
    return new TrainingSet(SPACES, preferences, Preference.clipsOf(preferences));
  }

  @ParameterizedTest
  @CsvSource({"true, 0, false", "false, 0.3, false", "true, 0, true"})
  void learnsARewardThatIsNotLinearWithMembersOfOneScale(
      boolean l2, double dropout, boolean regresses) {
    TrainingSet data = labelled(120, 0);
    RewardModel model =
        new EnsembleTrainer(
                NETWORK,
                new EnsembleSettings(3, 15, l2, dropout, 10, 4, 0, true, 0.5),
                regresses ? EnsembleTrainerTest::trueReturn : null,
                new Seeds(0))
            .fit(data);
    assertThat(Agreement.of(model, labelled(300, 1).preferences()).accuracy()).isGreaterThan(0.85);
    double[] deviations =
        ((NetworkReward) model)
            .networks().stream()
                .mapToDouble(
                    member ->
                        RewardScale.of(
                                new NetworkReward(
                                    ((NetworkReward) model).inputs(), List.of(member), 0),
                                data.pool())
                            .deviation())
                .toArray();
    assertThat(deviations)
        .containsExactly(new double[] {deviations[0], deviations[0], deviations[0]}, within(1e-4));
  }

  @Test
  void aResampleHasAsManyLabelsAsTheDataAndHoldsOutOneInE() {
    var random = new SplittableRandom(0);
    int[] counts =
        IntStream.generate(() -> EnsembleMember.poisson(random)).limit(100_000).toArray();
    assertThat(IntStream.of(counts).average().orElseThrow()).isCloseTo(1, within(0.01));
    assertThat(IntStream.of(counts).filter(count -> count == 0).count() / 1e5)
        .isCloseTo(1 / Math.E, within(0.01));
  }

  @Test
  void theL2WeightMovesOnlyOutsideThePapersBand() {
    assertThat(EnsembleMember.adjusted(0.01, 1.6)).isGreaterThan(0.01);
    assertThat(EnsembleMember.adjusted(0.01, 1.3)).isEqualTo(0.01);
    assertThat(EnsembleMember.adjusted(0.01, 1.05)).isLessThan(0.01);
  }

  @Test
  void theLeakyReluHasThePapersSlopeBothWays() {
    Layer layer =
        new DenseWeights(new float[] {1}, new float[] {0}, Activation.LEAKY_RELU).toLayer();
    assertThat(layer.forward(Matrix.of(1, -100, 2)).toArray()).containsExactly(-1, 2);
    Matrix gradient = Matrix.of(1, 1, 1);
    layer.backward(gradient);
    assertThat(layer.inputGradient(gradient).toArray()).containsExactly(0.01f, 1);
  }

  @Test
  void questionsGoWhereTheMembersDisagree() {
    // Two members agree on x and part on y, so the one clip with a y is in every question.
    List<Clip> clips =
        IntStream.range(0, 6)
            .mapToObj(
                i -> Clip.whole(new Episode(Rows.of(2, i / 10f, i == 3 ? 1 : 0), Rows.empty(1))))
            .toList();
    var members =
        new NetworkWeights(
            List.of(
                new DenseWeights(new float[] {1, 1, 2, -2}, new float[2], Activation.IDENTITY)));
    var model =
        new NetworkReward(
            new InputEncoding(SPACES, new Scaling(new float[2], new float[] {1, 1})),
            List.of(members),
            0);
    List<Proposal> asked =
        new HighestVariance(10)
            .propose(
                new Situation(clips, List.of(), new Beliefs(model), 3, new SplittableRandom(0)));
    assertThat(asked)
        .hasSize(3)
        .allMatch(pair -> List.of(pair.first(), pair.second()).contains(clips.get(3)));
  }
}
