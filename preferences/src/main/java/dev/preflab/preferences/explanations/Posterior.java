package dev.preflab.preferences.explanations;

import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.model.Centring;
import dev.preflab.preferences.model.InputEncoding;
import dev.preflab.preferences.model.NetworkReward;
import dev.preflab.preferences.model.RewardModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The explanations that a search has fitted, from which ensembles are drawn. */
public final class Posterior {
  /**
   * The best explanation without some columns.
   *
   * @param deficit the nats by which it trails the best of all
   */
  public record Rival(double deficit, RewardModel model) {}

  private static final double SUSPICIOUS_NOISE = 0.25;

  private final InputEncoding inputs;
  private final Search search;
  private final List<Explanation> explanations;
  private final List<Explanation> leaders;
  private final List<Preference> preferences;
  private final Explanation best;

  Posterior(
      InputEncoding inputs,
      Search search,
      List<Explanation> leaders,
      List<Preference> preferences) {
    this.inputs = inputs;
    this.search = search;
    this.explanations = search.fitted().stream().sorted(Explanation.BY_SCORE.reversed()).toList();
    this.leaders = leaders;
    this.preferences = preferences;
    this.best = this.explanations.getFirst();
  }

  /**
   * Returns a model whose members are drawn from the posterior, with the evidence flattened by the
   * temperature. They come in mirrored pairs about each explanation's best weights, so their noise
   * cancels in the mean.
   */
  public RewardModel ensemble(
      int pairs, double temperature, double pessimism, RandomGenerator random) {
    List<NetworkCompiler.Member> members = new ArrayList<>();
    for (Explanation explanation :
        draw(pairs, each -> (each.score() + each.cost()) / temperature - each.cost(), random)) {
      double[] noise = noise(explanation, random);
      members.add(member(explanation, noise, 1));
      members.add(member(explanation, noise, -1));
    }
    return Centring.centre(
        new NetworkReward(inputs, List.of(NetworkCompiler.compile(members, inputs)), pessimism),
        preferences);
  }

  /** Returns posterior draws followed by the best of each climb, however far those trail. */
  public RewardModel rivals(int draws, double temperature, RandomGenerator random) {
    List<Explanation> chosen =
        new ArrayList<>(draw(draws, each -> each.score() / temperature, random));
    // Writing off so many answers may be how a confound hides, so the runner-up gets an equal
    // voice.
    for (int i = 0;
        best.noise() > SUSPICIOUS_NOISE && leaders.size() > 1 && i < chosen.size();
        i += 2) {
      chosen.set(i, leaders.get(1));
    }
    chosen.addAll(leaders);
    List<NetworkCompiler.Member> members =
        chosen.stream()
            .map(explanation -> member(explanation, noise(explanation, random), 1))
            .toList();
    return new NetworkReward(inputs, List.of(NetworkCompiler.compile(members, inputs)), 0);
  }

  /** Returns the nats by which the best explanation beats the one that uses no input. */
  public double gainOverChance() {
    return best.score() - search.fit(List.of(), null).score();
  }

  /** Searches for the best explanation that reads none of these columns of the encoded step. */
  public Rival without(BitSet columns) {
    Explanation rival = best;
    if (best.usesAny(columns)) {
      Explanation known = search.bestWithout(columns);
      rival =
          Stream.of(
                  search.climb(best, columns, best.score()),
                  search.climb(known, columns, best.score()),
                  search.climbFromDense(columns, best.score()))
              .max(Explanation.BY_SCORE)
              .orElseThrow();
    }
    var member = new NetworkCompiler.Member(rival.features(), rival.weights());
    return new Rival(
        Math.max(0, best.score() - rival.score()),
        new NetworkReward(inputs, List.of(NetworkCompiler.compile(List.of(member), inputs)), 0));
  }

  /** Systematic sampling, which gives each explanation its share of the draws to within one. */
  private List<Explanation> draw(
      int count, ToDoubleFunction<Explanation> logWeight, RandomGenerator random) {
    // A reward that reads nothing is of no use, so even weak answers get their best guess.
    Predicate<Explanation> useful =
        each -> each.terms().stream().anyMatch(term -> term.columns().findAny().isPresent());
    Explanation top = explanations.stream().filter(useful).findFirst().orElse(best);
    double[] weights =
        explanations.stream()
            .mapToDouble(
                each ->
                    useful.test(each) || !useful.test(top)
                        ? Math.exp(logWeight.applyAsDouble(each) - logWeight.applyAsDouble(top))
                        : 0)
            .toArray();
    double stride = DoubleStream.of(weights).sum() / count;
    List<Explanation> drawn = new ArrayList<>();
    double next = random.nextDouble() * stride;
    for (int i = 0; i < weights.length; next -= weights[i++]) {
      for (; next < weights[i] && drawn.size() < count; next += stride) {
        drawn.add(explanations.get(i));
      }
    }
    return drawn;
  }

  private static double[] noise(Explanation explanation, RandomGenerator random) {
    return explanation
        .curvature()
        .colour(
            DoubleStream.generate(random::nextGaussian)
                .limit(explanation.weights().length)
                .toArray());
  }

  private static NetworkCompiler.Member member(Explanation explanation, double[] noise, int sign) {
    double[] weights = explanation.weights().clone();
    Arrays.setAll(weights, i -> weights[i] + sign * noise[i]);
    return new NetworkCompiler.Member(explanation.features(), weights);
  }
}
