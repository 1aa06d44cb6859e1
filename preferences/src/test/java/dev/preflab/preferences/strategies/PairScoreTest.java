package dev.preflab.preferences.strategies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class PairScoreTest {
  private static final double[] ZEROS = {0, 0};

  @Test
  void informationNeedsMembersThatDisagree() {
    assertThat(PairScore.informationGain(new double[] {50, -50}, ZEROS))
        .isCloseTo(Math.log(2), within(1e-12));
    assertThat(PairScore.informationGain(new double[] {50, 50}, ZEROS)).isCloseTo(0, within(1e-12));
    assertThat(PairScore.informationGain(ZEROS, ZEROS)).isCloseTo(0, within(1e-12));
  }

  @Test
  void volumeRemovalCannotTellDisagreementFromATrueTie() {
    assertThat(PairScore.volumeRemoval(new double[] {50, -50}, ZEROS))
        .isCloseTo(0.5, within(1e-12));
    assertThat(PairScore.volumeRemoval(ZEROS, ZEROS)).isEqualTo(0.5);
    assertThat(PairScore.volumeRemoval(new double[] {Math.log(3), Math.log(9)}, ZEROS))
        .isCloseTo(0.175, within(1e-12));
  }

  @Test
  void informationIsTheExpectedFallInThePosteriorsEntropy() {
    RandomGenerator random = new SplittableRandom(3);
    for (int trial = 0; trial < 100; trial++) {
      double[] first = random.doubles(10, -3, 3).toArray();
      double[] second = random.doubles(10, -3, 3).toArray();
      double fall =
          Math.log(10)
              - weightedPosteriorEntropy(first, second)
              - weightedPosteriorEntropy(second, first);
      assertThat(PairScore.informationGain(first, second)).isCloseTo(fall, within(1e-12));
      assertThat(PairScore.volumeRemoval(first, second))
          .isCloseTo(PairScore.volumeRemoval(second, first), within(1e-12));
    }
  }

  /** P(the winner wins) × the entropy over members once it has, by Bayes's rule. */
  private static double weightedPosteriorEntropy(double[] winner, double[] loser) {
    double[] likelihoods = new double[winner.length];
    Arrays.setAll(
        likelihoods, m -> Math.exp(winner[m]) / (Math.exp(winner[m]) + Math.exp(loser[m])));
    double sum = DoubleStream.of(likelihoods).sum();
    return sum
        / winner.length
        * DoubleStream.of(likelihoods).map(l -> -l / sum * Math.log(l / sum)).sum();
  }
}
