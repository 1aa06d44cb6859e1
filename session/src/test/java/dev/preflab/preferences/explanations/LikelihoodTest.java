package dev.preflab.preferences.explanations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LikelihoodTest {
  private static final double STEP = 1e-5;
  private static final List<Clip> CLIPS =
      Stream.generate(() -> Clip.whole(new Episode(Rows.of(1, new float[1]), Rows.empty(1))))
          .limit(4)
          .toList();

  /** Feedback of every kind, with ties, from two raters. */
  private static Contrasts mixed() {
    List<Feedback> all =
        new ArrayList<>(
            List.of(
                new Feedback.Ranking(CLIPS, List.of(2, 1, 4, 3), "a"),
                new Feedback.Ranking(CLIPS, List.of(1, 1, 2, 3), "b")));
    for (int i = 0; i < 4; i++) {
      all.addAll(
          List.of(
              new Preference(CLIPS.get(i), CLIPS.get((i + 1) % 4), i % 3 / 2.0, "a"),
              new Feedback.Rating(CLIPS.get(i), i % 3, "b"),
              new Feedback.Success(CLIPS.get(i), i > 0, "a")));
    }
    return new Contrasts(all, List.of());
  }

  private static Likelihood at(Contrasts contrasts, Habits habits, double[] returns) {
    var likelihood = new Likelihood(contrasts, habits);
    for (int clip = 0; clip < contrasts.clips().size(); clip++) {
      float[] unit = new float[contrasts.clips().size()];
      unit[clip] = 1;
      float[] leads = contrasts.leads(unit, 1);
      double own = returns[CLIPS.indexOf(contrasts.clips().get(clip))];
      Arrays.setAll(likelihood.leads, row -> likelihood.leads[row] + own * leads[row]);
    }
    return likelihood;
  }

  /** The four returns, and then the cuts. */
  private static double log(Contrasts contrasts, Habits habits, double[] point) {
    return at(contrasts, habits, point)
        .evaluate(habits.withCuts(Arrays.copyOfRange(point, 4, point.length)));
  }

  private static double[] moved(double[] point, double[] direction, double size) {
    return IntStream.range(0, point.length)
        .mapToDouble(i -> point[i] + size * direction[i])
        .toArray();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.2})
  void theDerivativesMatchFiniteDifferences(double noise) {
    Contrasts contrasts = mixed();
    var habits =
        new Habits(
            new double[] {0.7, -0.4, 0.9, -1},
            new double[] {1, 1.6, 0.5},
            new double[] {noise, 2 * noise});
    double[] point = {0.4, 1.3, -0.8, 2, 0.7, -0.4, 0.9, -1};
    Likelihood likelihood = at(contrasts, habits, point);
    double base = likelihood.evaluate(habits);
    Likelihood.Cuts cuts = likelihood.byCuts();
    var random = new SplittableRandom(0);
    for (int trial = 0; trial < 10; trial++) {
      double[] direction = random.doubles(8, -1, 1).toArray();
      double[] along = at(contrasts, habits, direction).leads;
      double slope = 0;
      double curvature = 0;
      for (int row = 0; row < along.length; row++) {
        slope += likelihood.slopes[row] * along[row];
        curvature += likelihood.curvatures[row] * along[row] * along[row];
      }
      for (int cut = 0; cut < 4; cut++) {
        slope += cuts.slopes()[cut] * direction[4 + cut];
        for (int other = 0; other < 4; other++) {
          curvature += cuts.curvatures()[cut][other] * direction[4 + cut] * direction[4 + other];
        }
        for (int row = 0; row < along.length; row++) {
          curvature += 2 * cuts.couplings()[cut][row] * direction[4 + cut] * along[row];
        }
      }
      double ahead = log(contrasts, habits, moved(point, direction, STEP));
      double behind = log(contrasts, habits, moved(point, direction, -STEP));
      assertThat(slope).isCloseTo((ahead - behind) / (2 * STEP), within(1e-5));
      // With noise, the curvature is that of the answers as far as they are trusted, which stays
      // positive.
      if (noise == 0) {
        assertThat(curvature).isCloseTo((2 * base - ahead - behind) / (STEP * STEP), within(1e-2));
      }
    }
  }

  @Test
  void theProbabilitiesOfAllRankingsSumToOne() {
    var habits = new Habits(new double[1], new double[] {1}, new double[] {0.3});
    double sum =
        IntStream.range(0, 256)
            .mapToObj(
                code ->
                    IntStream.range(0, 4).mapToObj(clip -> 1 + (code >> (2 * clip)) % 4).toList())
            .filter(ranks -> Set.copyOf(ranks).size() == 4)
            .mapToDouble(
                ranks ->
                    Math.exp(
                        at(
                                new Contrasts(
                                    List.of(new Feedback.Ranking(CLIPS, ranks, "")), List.of()),
                                habits,
                                new double[] {0.4, 1.3, -0.8, 2})
                            .evaluate(habits)))
            .sum();
    assertThat(sum).isCloseTo(1, within(1e-9));
  }

  @Test
  void soDoThoseOfTheThreeAnswersToAPair() {
    var habits = new Habits(new double[] {0.6}, new double[] {1}, new double[] {0.1});
    double[] returns = {0.9, 0, 0, 0};
    // A second answer, a tie with no lead, keeps ties possible; its own probability is divided out.
    Feedback tie = new Preference(CLIPS.get(2), CLIPS.get(3), 0.5);
    double alone = at(new Contrasts(List.of(tie), List.of()), habits, returns).evaluate(habits);
    assertThat(
            DoubleStream.of(0, 0.5, 1)
                .map(
                    target ->
                        Math.exp(
                            at(
                                        new Contrasts(
                                            List.of(
                                                new Preference(CLIPS.get(0), CLIPS.get(1), target),
                                                tie),
                                            List.of()),
                                        habits,
                                        returns)
                                    .evaluate(habits)
                                - alone))
                .sum())
        .isCloseTo(1, within(1e-9));
  }
}
