package dev.preflab.preferences.explanations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.model.InputEncoding;
import dev.preflab.preferences.model.NetworkReward;
import dev.preflab.rl.Spaces;
import dev.preflab.session.Toy;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExplanationsTest {
  private final Toy toy =
      Toy.of(
          30,
          6,
          4,
          1,
          (row, random) -> {
            Toy.gaussian(row, random);
            row[1] = 3 * row[1] + 1;
            row[3] = random.nextInt(4);
          },
          row -> row[0]);
  private final List<Preference> pairs =
      IntStream.range(1, 30)
          .mapToObj(
              i ->
                  new Preference(
                      toy.clips().get(i),
                      new Clip(toy.clips().get(i - 1).episode(), 1, 1 + i % 5),
                      (i % 3) / 2.0))
          .toList();

  @Test
  void theCompiledNetworkComputesEveryKindOfFeature() {
    Spaces spaces = toy.dataset().spaces();
    var answers = new Answers(spaces, pairs);
    List<Column> columns = Column.of(spaces, toy.clips(), new SplittableRandom(1));
    var vocabulary = new Vocabulary(columns, true);
    List<Feature> features =
        new ArrayList<>(
            List.of(
                new Feature.Constant(),
                new Feature.Direction(List.of(columns.get(0).line(), columns.get(1).line()))));
    Stream.of(
            vocabulary.singles(columns.get(1)),
            vocabulary.singles(columns.get(3)),
            vocabulary.singles(columns.get(0), columns.get(1)),
            vocabulary.surface(columns.get(1), columns.get(2)).stream().toList())
        .flatMap(List::stream)
        .forEach(term -> features.addAll(term.features()));
    features.add(
        new Feature.Peak(
            List.of(
                vocabulary.anchors(columns.get(0)).get(2),
                vocabulary.anchors(columns.get(3)).get(1).negated()),
            3));
    InputEncoding inputs = InputEncoding.fit(spaces, toy.clips());
    for (Feature feature : features) {
      var model =
          new NetworkReward(
              inputs,
              List.of(
                  NetworkCompiler.compile(
                      List.of(new NetworkCompiler.Member(List.of(feature), new double[] {-2})),
                      inputs)),
              0);
      float[] leads = answers.leads(feature);
      assertThat(model.evaluator().leads(pairs))
          .as(feature.toString())
          .containsExactly(
              IntStream.range(0, leads.length).mapToDouble(i -> -2 * leads[i]).toArray(),
              within(feature instanceof Feature.Product ? 0.3 : 1e-4));
    }
  }

  @Test
  void theLikelihoodsSlopesMatchFiniteDifferences() {
    var likelihood = new Likelihood(new double[] {1, 0, 0.5, 0.5});
    System.arraycopy(new double[] {0.4, 1.3, -0.8, 2}, 0, likelihood.leads, 0, 4);
    double h = 1e-6;
    double base = likelihood.evaluate(0.7, 0.2);
    double[] slopes = likelihood.trusted(likelihood.slopes);
    assertThat(likelihood.marginSlope)
        .isCloseTo((likelihood.evaluate(0.7 + h, 0.2) - base) / h, within(1e-4));
    for (int pair = 0; pair < 4; pair++) {
      likelihood.leads[pair] += h;
      assertThat(slopes[pair]).isCloseTo((likelihood.evaluate(0.7, 0.2) - base) / h, within(1e-4));
      likelihood.leads[pair] -= h;
    }
  }

  @Test
  void theThreeAnswersProbabilitiesSumToOne() {
    // A second answer, a tie with no lead, keeps ties possible; its own probability is divided out.
    DoubleUnaryOperator withTie =
        target -> {
          var likelihood = new Likelihood(new double[] {target, 0.5});
          likelihood.leads[0] = 0.9;
          return Math.exp(
              likelihood.evaluate(0.6, 0.1)
                  - new Likelihood(new double[] {0.5}).evaluate(0.6, 0.1));
        };
    assertThat(DoubleStream.of(0, 0.5, 1).map(withTie).sum()).isCloseTo(1, within(1e-12));
  }
}
