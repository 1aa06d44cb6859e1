package dev.preflab.preferences.explanations;

import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.formula.Feature;
import dev.preflab.preferences.formula.FormulaReward;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.RewardModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The explanations that a search has fitted, from which rewards are drawn. */
public final class Posterior {
  /**
   * The best explanation without some columns.
   *
   * @param deficit the nats by which it trails the best of all
   */
  public record Rival(double deficit, FormulaReward model) {}

  private static final double SUSPICIOUS_NOISE = 0.08;

  /**
   * A rival is serious if it trails by no more than this share of what the best explanation gains.
   */
  private static final double MOST_BEHIND = 0.75;

  /** The evidence is approximate and the search partial, so both are trusted less than they ask. */
  private static final double TEMPERATURE = 1.5;

  private static final double QUESTION_TEMPERATURE = 3;

  /** So many draws stand for the whole posterior. */
  private static final int AVERAGED = 96;

  private static final int MEMBERS = 24;
  private static final double JUDGE_TEMPERATURE = 2;

  private final TrainingSet data;
  private final Search search;
  private final List<Explanation> explanations;
  private final List<Explanation> weighed;
  private final List<Explanation> leaders;
  private final Explanation best;

  /** Takes a way to weigh explanations, best first, by answers that the search has not seen. */
  Posterior(
      TrainingSet data,
      Search search,
      List<Explanation> fitted,
      List<Explanation> leaders,
      UnaryOperator<List<Explanation>> reweighing) {
    this.data = data;
    this.search = search;
    this.leaders = leaders;
    explanations = fitted.stream().sorted(Explanation.BY_SCORE.reversed()).toList();
    best = explanations.getFirst();
    weighed = reweighing.apply(explanations);
  }

  private List<Explanation> believed(int count, RandomGenerator random) {
    return draw(count, TEMPERATURE, random);
  }

  /** Returns the posterior's mean as a short formula, whose members are draws from it. */
  public FormulaReward formula(double pessimism, RandomGenerator random) {
    var summary = new Summary(data, believed(AVERAGED, random), random);
    return summary.reward(
        believed(MEMBERS, random).stream()
            .map(each -> Payment.of(each, each.draw(random)))
            .toList(),
        pessimism);
  }

  /** Returns how far the rater would take each first clip to lead, attending as they seem to. */
  public double[] leads(List<Preference> pairs, RandomGenerator random) {
    Answers even = Answers.of(data.spaces(), new Contrasts(List.copyOf(pairs), List.of()), 1);
    Map<Double, Map<Feature, Double>> byRecency = new LinkedHashMap<>();
    for (Explanation each : believed(AVERAGED, random)) {
      Map<Feature, Double> sum =
          byRecency.computeIfAbsent(each.answers().recency(), _ -> new LinkedHashMap<>());
      for (int term = 0; term < each.terms().size(); term++) {
        Payment.asSeen(each.answers(), each.terms().get(term), each.weightsOf(term, each.weights()))
            .addTo(sum, 1.0 / AVERAGED);
      }
    }
    double[] leads = new double[pairs.size()];
    byRecency.forEach(
        (recency, weights) -> {
          Answers tested = even.attending(recency);
          weights.forEach(
              (feature, weight) -> {
                float[] own = tested.contrasts().leads(tested.pooled(feature), 1);
                Arrays.setAll(leads, pair -> leads[pair] + weight * own[pair]);
              });
        });
    return leads;
  }

  /** Returns posterior draws followed by the best of each climb, however far those trail. */
  public RewardModel rivals(int draws, RandomGenerator random) {
    List<Explanation> chosen = new ArrayList<>(draw(draws, QUESTION_TEMPERATURE, random));
    // A confound hides by writing answers off as random, so a rival that need not gets an equal
    // voice.
    leaders.stream()
        .filter(rival -> explainsMore(rival) || seesMore(rival))
        .findFirst()
        .ifPresent(rival -> IntStream.range(0, draws / 2).forEach(i -> chosen.set(2 * i, rival)));
    chosen.addAll(leaders);
    return membersOf(chosen, random);
  }

  /** Returns draws whose spread allows for an approximate evidence and a partial search. */
  public RewardModel judges(RandomGenerator random) {
    return membersOf(draw(AVERAGED, JUDGE_TEMPERATURE, random), random);
  }

  private RewardModel membersOf(List<Explanation> chosen, RandomGenerator random) {
    return Summary.reward(
        data.spaces(),
        List.of(),
        0,
        chosen.stream().map(each -> Payment.sum(Payment.of(each, each.draw(random)))).toList(),
        0);
  }

  /** Returns the share of the answers that the best explanation takes to be random. */
  public double noise() {
    return best.noise();
  }

  /** Returns each rater's share of random answers, by the best explanation. */
  public Map<String, Double> raterNoises() {
    List<String> names = best.answers().contrasts().raters();
    Map<String, Double> noises = new TreeMap<>();
    IntStream.range(0, names.size())
        .filter(rater -> !names.get(rater).startsWith("\n"))
        .forEach(rater -> noises.put(names.get(rater), best.habits().noises()[rater]));
    return noises;
  }

  List<Term> bestTerms() {
    return best.terms();
  }

  /** Returns these columns with any large group that the best explanation uses them in. */
  public BitSet withGroup(BitSet columns) {
    var group = (BitSet) columns.clone();
    best.terms().stream()
        .filter(
            term ->
                term.form() == Term.Form.SINGLE
                    && term.usesAny(columns)
                    && term.columns().cardinality() > 2)
        .forEach(term -> group.or(term.columns()));
    return group;
  }

  /**
   * Says whether a rival, from other columns, explains answers that the best explanation calls
   * random.
   */
  private boolean explainsMore(Explanation rival) {
    Set<Integer> own = best.namedColumns().boxed().collect(Collectors.toSet());
    return rival.namedColumns().anyMatch(column -> !own.contains(column))
        && best.noise() - rival.noise() > SUSPICIOUS_NOISE
        && best.score() - rival.score() < MOST_BEHIND * gainOverChance();
  }

  /**
   * Says whether a rival goes by a video that the best explanation does without, and is serious.
   * Its many weights need more answers to show their worth.
   */
  private boolean seesMore(Explanation rival) {
    return rival.seesVideo()
        && !best.seesVideo()
        && best.score() - rival.score() < MOST_BEHIND * gainOverChance();
  }

  /** Returns the nats by which the best explanation beats the one that uses no input. */
  public double gainOverChance() {
    return best.score() - search.chance().score();
  }

  /** Searches for the best explanation that reads none of these columns of the encoded step. */
  public Rival without(BitSet columns) {
    Explanation rival = best;
    if (best.usesAny(columns)) {
      rival =
          Stream.of(
                  search.climb(search.fit(best.terms(), null), columns, 2),
                  search.climb(search.bestWithout(columns), columns, 2),
                  search.climbFromDense(columns, best.score()))
              .max(Explanation.BY_SCORE)
              .orElseThrow();
    }
    List<Payment> payments = Payment.of(rival, rival.weights());
    return new Rival(
        Math.max(0, best.score() - rival.score()),
        Summary.reward(
            data.spaces(),
            payments.stream().map(payment -> payment.clause(1, 0, 0)).toList(),
            payments.stream().mapToDouble(Payment::offset).sum(),
            List.of(Payment.sum(payments)),
            0));
  }

  private static boolean isUseful(Explanation explanation) {
    return explanation.terms().stream().anyMatch(term -> !term.equals(Term.CONSTANT));
  }

  /** Systematic sampling, which gives each explanation its share of the draws to within one. */
  private List<Explanation> draw(int count, double temperature, RandomGenerator random) {
    ToDoubleFunction<Explanation> logWeight = each -> each.score() / temperature;
    // A reward that is the same everywhere is of no use, so even weak answers get their best guess.
    boolean guessing =
        !isUseful(best)
            && Math.abs(DoubleStream.of(best.weights()).sum()) < 1
            && weighed.stream().anyMatch(Posterior::isUseful);
    List<Explanation> eligible =
        weighed.stream().filter(each -> !guessing || isUseful(each)).toList();
    double top = eligible.stream().mapToDouble(logWeight).max().orElseThrow();
    double[] weights =
        eligible.stream()
            .mapToDouble(each -> Math.exp(logWeight.applyAsDouble(each) - top))
            .toArray();
    double stride = DoubleStream.of(weights).sum() / count;
    List<Explanation> drawn = new ArrayList<>();
    double next = random.nextDouble() * stride;
    for (int i = 0; i < weights.length; next -= weights[i++]) {
      for (; next < weights[i] && drawn.size() < count; next += stride) {
        drawn.add(eligible.get(i));
      }
    }
    return drawn;
  }
}
