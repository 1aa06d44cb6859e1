package dev.preflab.preferences.explanations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class LikelihoodTest {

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
