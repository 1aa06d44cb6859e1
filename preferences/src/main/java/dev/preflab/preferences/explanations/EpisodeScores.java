package dev.preflab.preferences.explanations;

import static dev.preflab.preferences.explanations.Summary.dot;

import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.rl.Episode;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How good whole episodes are: what a reward's terms give each, plus a score of its own for what
 * was said of it and the terms miss. Both are fitted again together, and evidence sets how much
 * each counts, so with no use for the terms it is one Bradley-Terry score for each episode.
 */
public final class EpisodeScores {
  /** The posterior's mean for each episode, and draws from it as [draw][episode]. */
  public record Ranking(double[] means, double[][] draws) {
    /** Returns, for each draw, which episodes are among the so many worst. */
    public List<BitSet> worst(int count) {
      return Stream.of(draws)
          .map(
              scores -> {
                var worst = new BitSet();
                IntStream.range(0, scores.length)
                    .boxed()
                    .sorted(Comparator.comparingDouble(i -> scores[i]))
                    .limit(count)
                    .forEach(worst::set);
                return worst;
              })
          .toList();
    }

    /** Returns, for each episode, the share of these draws that have it among the worst. */
    public double[] chances(List<BitSet> worst) {
      return IntStream.range(0, means.length)
          .mapToDouble(
              i -> worst.stream().filter(draw -> draw.get(i)).count() / (double) worst.size())
          .toArray();
    }
  }

  private static final int STEPS = 20;
  private static final int PROBES = 6;
  private static final int MOST_ITERATIONS = 200;
  private static final double LEAST_VARIANCE = 0.05;
  private static final double MOST_VARIANCE = 100;

  private final Contrasts contrasts;
  private final TermValues terms;
  private final int[] owners;

  /** The block of each weight: a term's, and last those of the episodes' own scores. */
  private final int[] blocks;

  private final double[] variances;
  private final Likelihood likelihood;
  private Habits habits;
  private double[] weights;

  private EpisodeScores(Contrasts contrasts, TermValues terms, int[] owners, int episodes) {
    this.contrasts = contrasts;
    this.terms = terms;
    this.owners = owners;
    variances = new double[terms.count() + 1];
    Arrays.fill(variances, 1);
    blocks =
        IntStream.concat(
                IntStream.of(terms.termOfFeature()),
                IntStream.generate(terms::count).limit(episodes))
            .toArray();
    weights = new double[blocks.length];
    habits = Habits.start(contrasts, null, 1, true);
    likelihood = new Likelihood(contrasts, habits);
  }

  /**
   * Scores some episodes.
   *
   * @param reward null if it explains nothing
   * @param owner gives the place among the episodes of the one that a judged clip is from, or -1
   */
  public static Ranking of(
      @Nullable RewardModel reward,
      List<Feedback> answers,
      ToIntFunction<Clip> owner,
      List<Episode> episodes,
      int draws,
      RandomGenerator random) {
    var contrasts = new Contrasts(answers, List.of());
    var scores =
        new EpisodeScores(
            contrasts,
            TermValues.of(reward, contrasts, episodes),
            contrasts.clips().stream().mapToInt(owner).toArray(),
            episodes.size());
    long probes = random.nextLong();
    IntStream.range(0, STEPS).forEach(_ -> scores.improve(new Seeds(probes).random()));
    double _ = scores.objective(scores.weights, scores.habits);
    return new Ranking(
        scores.ofEpisodes(scores.weights),
        Stream.generate(() -> scores.ofEpisodes(scores.draw(random)))
            .limit(draws)
            .toArray(double[][]::new));
  }

  private double[] ofEpisodes(double[] at) {
    int features = terms.termOfFeature().length;
    float[] byTerms = terms.ofEpisodes(at);
    double[] scores =
        IntStream.range(0, byTerms.length)
            .mapToDouble(episode -> byTerms[episode] + at[features + episode])
            .toArray();
    double mean = DoubleStream.of(scores).average().orElseThrow();
    return DoubleStream.of(scores).map(score -> score - mean).toArray();
  }

  private float[] leads(double[] at) {
    float[] values = terms.ofClips(at);
    for (int clip = 0; clip < values.length; clip++) {
      values[clip] +=
          owners[clip] < 0 ? 0 : (float) at[terms.termOfFeature().length + owners[clip]];
    }
    return contrasts.leads(values, 1);
  }

  /** The transpose of {@link #leads}. */
  private double[] pulled(IntToDoubleFunction byRow) {
    float[] values =
        contrasts.byClip(IntStream.range(0, contrasts.rows()).mapToDouble(byRow).toArray());
    double[] sums = Arrays.copyOf(terms.byFeature(values), blocks.length);
    IntStream.range(0, values.length)
        .filter(clip -> owners[clip] >= 0)
        .forEach(clip -> sums[terms.termOfFeature().length + owners[clip]] += values[clip]);
    return sums;
  }

  private double objective(double[] at, Habits atHabits) {
    float[] leads = leads(at);
    Arrays.setAll(likelihood.leads, row -> leads[row]);
    return likelihood.evaluate(atHabits)
        - IntStream.range(0, at.length)
            .mapToDouble(i -> at[i] * at[i] / variances[blocks[i]] / 2)
            .sum();
  }

  /** Takes a Newton step in the weights and one in the cuts, and then MacKay's in the variances. */
  private void improve(RandomGenerator probes) {
    double before = objective(weights, habits);
    double[] gradient = pulled(row -> likelihood.slopes[row]);
    Arrays.setAll(gradient, i -> gradient[i] - weights[i] / variances[blocks[i]]);
    double[] direction = solve(gradient);
    Likelihood.Cuts cuts = likelihood.byCuts();
    double[] cutSteps =
        IntStream.range(0, cuts.slopes().length)
            .mapToDouble(cut -> cuts.slopes()[cut] / (cuts.curvatures()[cut][cut] + 0.01))
            .toArray();
    Habits improved = likelihood.improved(true);
    for (double size = 1; size > 0.05; size /= 2) {
      double[] moved = plus(weights, size, direction);
      Habits movedHabits = improved.withCutsMoved(contrasts, cutSteps, size);
      if (objective(moved, movedHabits) > before - 0.2) {
        weights = moved;
        habits = movedHabits;
        break;
      }
    }
    double[] determined = new double[variances.length];
    for (int probe = 0; probe < PROBES; probe++) {
      double[] noise = answerNoise(probes);
      double[] response = solve(noise);
      IntStream.range(0, blocks.length)
          .forEach(i -> determined[blocks[i]] += noise[i] * response[i] / PROBES);
    }
    double[] squares = new double[variances.length];
    IntStream.range(0, blocks.length).forEach(i -> squares[blocks[i]] += weights[i] * weights[i]);
    Arrays.setAll(
        variances,
        block ->
            Math.clamp(
                squares[block] / Math.max(determined[block], 0.1), LEAST_VARIANCE, MOST_VARIANCE));
  }

  private double[] answerNoise(RandomGenerator random) {
    return pulled(row -> Math.sqrt(likelihood.curvatures[row]) * random.nextGaussian());
  }

  private double[] draw(RandomGenerator random) {
    double[] noise = answerNoise(random);
    Arrays.setAll(noise, i -> noise[i] + random.nextGaussian() / Math.sqrt(variances[blocks[i]]));
    return plus(weights, 1, solve(noise));
  }

  /**
   * Divides by the Hessian with conjugate gradients, whose cost grows only as the answers and the
   * episodes do.
   */
  private double[] solve(double[] wanted) {
    double[] found = new double[wanted.length];
    double[] left = wanted;
    double[] direction = found;
    double first = dot(left, scaled(left));
    double last = first;
    for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
      double size = dot(left, scaled(left));
      if (size <= 1e-5 * first) {
        break;
      }
      double[] along = plus(scaled(left), size / last, direction);
      float[] leads = leads(along);
      double[] bent = pulled(row -> likelihood.curvatures[row] * leads[row]);
      Arrays.setAll(bent, i -> bent[i] + along[i] / variances[blocks[i]]);
      double step = size / dot(along, bent);
      found = plus(found, step, along);
      left = plus(left, -step, bent);
      direction = along;
      last = size;
    }
    return found;
  }

  private double[] scaled(double[] values) {
    double[] scaled = new double[values.length];
    Arrays.setAll(scaled, i -> values[i] * variances[blocks[i]]);
    return scaled;
  }

  private static double[] plus(double[] one, double factor, double[] other) {
    double[] sum = new double[one.length];
    Arrays.setAll(sum, i -> one[i] + factor * other[i]);
    return sum;
  }
}
