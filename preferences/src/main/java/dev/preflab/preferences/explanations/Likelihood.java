package dev.preflab.preferences.explanations;

import static dev.preflab.preferences.explanations.Contrasts.MINUS_MARGIN;
import static dev.preflab.preferences.explanations.Contrasts.NONE;

import dev.preflab.preferences.clips.BradleyTerry;
import dev.preflab.preferences.explanations.Contrasts.Band;
import dev.preflab.preferences.explanations.Contrasts.Soft;
import dev.preflab.preferences.explanations.Contrasts.Stage;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The probability of the feedback given each row's lead, with its derivatives. A share of each
 * rater's answers is random, so each answer counts as far as it is trusted not to be. The arrays
 * describe the last evaluation.
 */
final class Likelihood {
  private static final double MOST_LOGIT = 60;

  /** Until a rater has given so many answers, they are taken to be much like the rest. */
  private static final double RATER_PRIOR = 8;

  final double[] leads;

  /** The log probability's slope and negative curvature in each lead. */
  final double[] slopes;

  final double[] curvatures;

  private final Contrasts contrasts;

  // For each band, and then for each stage: its probability if it is meant, and if it is random.
  private final double[] followed;
  private final double[] chances;
  private final int[] raters;

  /**
   * For each band, the probability that its lead falls short of the lower cut, and that it passes
   * the upper.
   */
  private final double[] shortOf;

  private final double[] past;
  private final double[] trust;
  private Habits habits;

  Likelihood(Contrasts contrasts, Habits habits) {
    this.contrasts = contrasts;
    this.habits = habits;
    leads = new double[contrasts.rows()];
    slopes = leads.clone();
    curvatures = leads.clone();
    chances =
        DoubleStream.concat(
                contrasts.bands.stream().mapToDouble(Band::chance),
                contrasts.stages.stream()
                    .mapToDouble(stage -> 1.0 / (1 + stage.size() - stage.worse())))
            .toArray();
    raters =
        IntStream.concat(
                contrasts.bands.stream().mapToInt(Band::rater),
                contrasts.stages.stream().mapToInt(Stage::rater))
            .toArray();
    followed = new double[chances.length];
    trust = followed.clone();
    shortOf = new double[contrasts.bands.size()];
    past = shortOf.clone();
  }

  /** Returns the log likelihood at the current leads. */
  double evaluate(Habits at) {
    habits = at;
    Arrays.fill(slopes, 0);
    Arrays.fill(curvatures, 0);
    double[] lifts = new double[at.cuts().length];
    Arrays.setAll(lifts, cut -> exp(at.gains()[contrasts.scaleOfCut.get(cut)] * at.cuts()[cut]));
    double log = 0;
    double product = 1;
    for (int i = 0; i < followed.length; i++) {
      product *= i < shortOf.length ? band(i, lifts) : stage(i);
      // One logarithm serves many answers.
      if (product < 1e-200) {
        log += Math.log(product);
        product = 1;
      }
    }
    for (Soft soft : contrasts.softs) {
      double gain = at.gains()[soft.scale()];
      double first = BradleyTerry.probability(gain * leads[soft.row()]);
      slopes[soft.row()] = gain * (soft.target() - first);
      curvatures[soft.row()] = gain * gain * first * (1 - first);
      log -= BradleyTerry.loss(gain * leads[soft.row()], soft.target(), 0);
    }
    return log + Math.log(product);
  }

  private static double exp(double logit) {
    return Math.exp(logit > MOST_LOGIT ? MOST_LOGIT : logit < -MOST_LOGIT ? -MOST_LOGIT : logit);
  }

  private static double lift(double[] lifts, int cut) {
    return cut == MINUS_MARGIN ? 1 / lifts[0] : lifts[cut];
  }

  private double band(int i, double[] lifts) {
    Band band = contrasts.bands.get(i);
    double gain = habits.gains()[band.scale()];
    double odds = exp(gain * leads[band.row()]);
    double lower = band.lower() == NONE ? 0 : lift(lifts, band.lower());
    double overUpper = band.upper() == NONE ? 0 : 1 / lift(lifts, band.upper());
    double above = odds / (odds + lower);
    double below = 1 / (1 + odds * overUpper);
    shortOf[i] = lower / (odds + lower);
    past[i] = odds * overUpper * below;
    double all = mix(i, above * below * (1 - lower * overUpper));
    slopes[band.row()] = trust[i] * gain * (shortOf[i] - past[i]);
    curvatures[band.row()] = trust[i] * gain * gain * (above * shortOf[i] + below * past[i]);
    return all;
  }

  private double stage(int i) {
    Stage stage = contrasts.stages.get(i - shortOf.length);
    double[] odds = new double[stage.size()];
    double sum = 1;
    for (int other = stage.worse(); other < odds.length; other++) {
      odds[other] = exp(-leads[stage.row(stage.chosen(), other)]);
      sum += odds[other];
    }
    double all = mix(i, 1 / sum);
    for (int other = stage.worse(); other < odds.length; other++) {
      double share = trust[i] * odds[other] / sum;
      slopes[stage.row(stage.chosen(), other)] += share;
      curvatures[stage.row(stage.chosen(), other)] += share / sum;
      for (int third = other + 1; third < odds.length; third++) {
        curvatures[stage.row(other, third)] += share * odds[third] / sum;
      }
    }
    return all;
  }

  private double mix(int i, double meant) {
    double noise = habits.noises()[raters[i]];
    followed[i] = meant;
    double all = (1 - noise) * meant + noise * chances[i] + Double.MIN_NORMAL;
    trust[i] = (1 - noise) * meant / all;
    return all;
  }

  /**
   * The derivatives in the cuts.
   *
   * @param couplings for each cut, the negative mixed derivative with each lead
   */
  record Cuts(double[] slopes, double[][] curvatures, double[][] couplings) {}

  Cuts byCuts() {
    int count = habits.cuts().length;
    var cuts =
        new Cuts(new double[count], new double[count][count], new double[count][leads.length]);
    for (int i = 0; i < shortOf.length; i++) {
      Band band = contrasts.bands.get(i);
      double gain = habits.gains()[band.scale()];
      double narrowness =
          band.lower() == NONE || band.upper() == NONE
              ? 0
              : 1 / Math.expm1(gain * (place(band.upper()) - place(band.lower())));
      double wall = trust[i] * gain * gain * narrowness * (1 + narrowness);
      for (int side = -1; side <= 1; side += 2) {
        int bound = side < 0 ? band.lower() : band.upper();
        int opposite = side < 0 ? band.upper() : band.lower();
        if (bound != NONE) {
          int cut = Math.max(0, bound);
          double outside = side < 0 ? shortOf[i] : past[i];
          double own = trust[i] * gain * gain * outside * (1 - outside);
          cuts.slopes[cut] += sign(bound) * side * trust[i] * gain * (outside + narrowness);
          cuts.curvatures[cut][cut] += own + wall;
          cuts.curvatures[cut][Math.max(0, opposite)] -= sign(bound) * sign(opposite) * wall;
          cuts.couplings[cut][band.row()] -= sign(bound) * own;
        }
      }
    }
    return cuts;
  }

  private static int sign(int bound) {
    return bound == MINUS_MARGIN ? -1 : 1;
  }

  private double place(int bound) {
    return sign(bound) * habits.cuts()[Math.max(0, bound)];
  }

  /** Returns the habits with gains and noises that suit the last evaluation better. */
  Habits improved(boolean allowsNoise) {
    return new Habits(habits.cuts(), gains(), allowsNoise ? noises() : habits.noises());
  }

  /**
   * Takes a Newton step in each gain's logarithm, whose prior is a standard normal. Comparisons set
   * the unit, or else the scale with most answers.
   */
  private double[] gains() {
    double[] gains = habits.gains().clone();
    double[] slope = DoubleStream.of(gains).map(gain -> -Math.log(gain)).toArray();
    double[] curvature = DoubleStream.of(gains).map(_ -> 1).toArray();
    int[] counts = new int[gains.length];
    counts[0] = contrasts.stages.size();
    for (Soft soft : contrasts.softs) {
      slope[soft.scale()] += slopes[soft.row()] * leads[soft.row()];
      curvature[soft.scale()] += curvatures[soft.row()] * leads[soft.row()] * leads[soft.row()];
      counts[soft.scale()]++;
    }
    for (int i = 0; i < shortOf.length; i++) {
      Band band = contrasts.bands.get(i);
      counts[band.scale()]++;
      if (band.scale() == 0) {
        continue;
      }
      double lower =
          band.lower() == NONE
              ? 0
              : gains[band.scale()] * (leads[band.row()] - place(band.lower()));
      double upper =
          band.upper() == NONE
              ? 0
              : gains[band.scale()] * (leads[band.row()] - place(band.upper()));
      double narrowness =
          band.lower() == NONE || band.upper() == NONE
              ? 0
              : (lower - upper) / Math.expm1(lower - upper);
      slope[band.scale()] += trust[i] * (lower * shortOf[i] - upper * past[i] + narrowness);
      curvature[band.scale()] +=
          trust[i]
              * (lower * lower * shortOf[i] * (1 - shortOf[i])
                  + upper * upper * past[i] * (1 - past[i])
                  + narrowness);
    }
    int unit =
        counts[0] > 0
            ? 0
            : IntStream.range(0, gains.length)
                .boxed()
                .max(Comparator.comparingInt(scale -> counts[scale]))
                .orElseThrow();
    Arrays.setAll(
        gains,
        scale ->
            scale == unit || counts[scale] == 0
                ? gains[scale]
                : gains[scale] * Math.exp(Math.clamp(slope[scale] / curvature[scale], -0.5, 0.5)));
    return gains;
  }

  /**
   * Returns each rater's share of random answers. Together they lean towards 5% while there are
   * few.
   */
  private double[] noises() {
    double[] noises = habits.noises().clone();
    // A rater who answers at random is found only slowly, so several raters get several steps.
    for (int step = 0; step < (noises.length > 1 ? 4 : 1); step++) {
      double[] random = new double[noises.length];
      int[] counts = new int[noises.length];
      for (int i = 0; i < followed.length; i++) {
        double noise = noises[raters[i]];
        random[raters[i]] += noise * chances[i] / ((1 - noise) * followed[i] + noise * chances[i]);
        counts[raters[i]]++;
      }
      double usual = Math.min(0.5, (DoubleStream.of(random).sum() + 0.5) / (followed.length + 10));
      Arrays.setAll(
          noises,
          rater ->
              noises.length == 1
                  ? usual
                  : (random[rater] + RATER_PRIOR * usual) / (counts[rater] + RATER_PRIOR));
    }
    return noises;
  }
}
