package dev.preflab.preferences.explanations;

import static java.util.Objects.requireNonNull;

import dev.preflab.core.Sampling;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.formula.Clause;
import dev.preflab.preferences.formula.Feature;
import dev.preflab.preferences.formula.FormulaReward;
import dev.preflab.preferences.formula.Memory;
import dev.preflab.preferences.formula.StepTable;
import dev.preflab.preferences.formula.Timing;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.VideoColumns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Says in a few terms what many explanations pay on average. It starts from the likeliest, and adds
 * terms of the others for as long as what is missing counts beside their disagreement.
 */
final class Summary {
  private static final int MOST_CLAUSES = 14;
  private static final int MOST_STEPS = 40_000;
  private static final int LEAST_CLIPS = 200;
  private static final double NEEDED = 0.8;
  private static final double SAME = 0.02;

  /** What may be missing, as a share of the posterior's own variance. */
  private static final double NEGLIGIBLE = 0.15;

  /** And as a share of the reward's, however sure the posterior is. */
  private static final double UNSEEN = 1e-4;

  /** Keeps terms that say nearly the same from taking huge weights of opposite sign. */
  private static final double RIDGE = 1e-3;

  private final Spaces spaces;
  private final List<Clip> clips;
  private final StepTable table;
  private final List<List<Payment>> believed;
  private final Map<Feature, double[]> featureReturns = new HashMap<>();

  /** Each term's mean payment. */
  private final Map<Term, Payment> means = new LinkedHashMap<>();

  private final Map<Term, double[]> termReturns = new HashMap<>();
  private final List<Term> chosen = new ArrayList<>();
  private final double[] target;

  /** Takes draws of the posterior, the likeliest first. */
  Summary(TrainingSet data, List<Explanation> draws, RandomGenerator random) {
    spaces = data.spaces();
    List<Clip> all =
        Stream.concat(data.labelled().stream(), data.pool().stream()).distinct().toList();
    clips =
        Sampling.atMost(
            Math.max(
                LEAST_CLIPS,
                (int) (MOST_STEPS / all.stream().mapToInt(Clip::length).average().orElseThrow())),
            all,
            random);
    believed = draws.stream().map(each -> Payment.of(each, each.weights())).toList();
    believed.forEach(
        payments ->
            payments.forEach(payment -> means.merge(payment.term(), payment, Payment::plus)));
    table =
        StepTable.of(
            spaces,
            means.keySet().stream()
                .flatMapToInt(term -> term.columns().stream())
                .distinct()
                .toArray(),
            clips,
            1);
    means.forEach(
        (term, mean) -> termReturns.put(term, returns(List.of(mean), 1.0 / draws.size())));
    target = returns(List.copyOf(means.values()), 1.0 / draws.size());
    double doubt =
        draws.stream()
            .limit(24)
            .mapToDouble(
                each -> misfit(returns(Payment.of(each, each.draw(random)), 1), List.of(target)))
            .average()
            .orElseThrow();
    choose(NEGLIGIBLE * doubt + UNSEEN * dot(target, target));
  }

  private void choose(double negligible) {
    // History asks more of whoever uses the reward, so it has to be plainly needed.
    boolean needsTime = shareWith(Summary::seesTime) > NEEDED;
    boolean needsVideo = shareWith(Summary::seesVideo) > 0.5;
    List<Term> eligible =
        means.keySet().stream()
            .filter(term -> (needsTime || !seesTime(term)) && (needsVideo || !seesVideo(term)))
            .toList();
    believed.stream()
        .map(payments -> payments.stream().map(Payment::term).distinct().toList())
        .filter(eligible::containsAll)
        .findFirst()
        .ifPresent(chosen::addAll);
    double missing = misfit(target, returnsOf(chosen));
    while (missing > negligible && chosen.size() < MOST_CLAUSES) {
      var next =
          eligible.stream()
              .filter(term -> chosen.stream().noneMatch(other -> saysTheSame(term, other)))
              .map(
                  term ->
                      Map.entry(
                          term,
                          misfit(
                              target,
                              returnsOf(Stream.concat(chosen.stream(), Stream.of(term)).toList()))))
              .min(Map.Entry.comparingByValue());
      if (next.isEmpty() || missing - next.get().getValue() < negligible / 3) {
        break;
      }
      chosen.add(next.get().getKey());
      missing = next.get().getValue();
    }
    for (Term term : List.copyOf(chosen).reversed()) {
      List<Term> rest = chosen.stream().filter(other -> !other.equals(term)).toList();
      double without = misfit(target, returnsOf(rest));
      if (without - missing < negligible / 3
          && rest.stream().anyMatch(other -> !other.equals(Term.CONSTANT))) {
        chosen.remove(term);
        missing = without;
      }
    }
  }

  /** Two such terms would only make the formula longer. */
  private boolean saysTheSame(Term one, Term other) {
    double[] own = requireNonNull(termReturns.get(one));
    return one.equals(other) || misfit(own, returnsOf(List.of(other))) < SAME * dot(own, own);
  }

  private static boolean seesTime(Term term) {
    return term.features().getFirst().seesTime();
  }

  /**
   * Returns the share of the explanations with a term on much the same columns, which sees time if
   * this one does.
   */
  private double sureness(Term term) {
    return shareWith(other -> isLike(term, other));
  }

  private double shareWith(Predicate<Term> test) {
    return believed.stream()
            .filter(payments -> payments.stream().map(Payment::term).anyMatch(test))
            .count()
        / (double) believed.size();
  }

  private static boolean seesVideo(Term term) {
    return term.form() == Term.Form.VIDEO;
  }

  private static boolean isLike(Term one, Term other) {
    long shared = one.columns().stream().filter(other.columns()::get).count();
    return seesTime(one) == seesTime(other)
        && (3 * shared >= one.columns().cardinality() + other.columns().cardinality()
            || (seesVideo(one) && seesVideo(other)));
  }

  private List<double[]> returnsOf(List<Term> terms) {
    return terms.stream().map(term -> requireNonNull(termReturns.get(term))).toList();
  }

  /** Returns what the clips are paid, less the mean. */
  private double[] returns(List<Payment> payments, double share) {
    double[] returns = new double[clips.size()];
    Payment.sum(payments)
        .forEach(
            (feature, weight) -> {
              double[] own = featureReturns.computeIfAbsent(feature, this::returns);
              for (int clip = 0; clip < returns.length; clip++) {
                returns[clip] += share * weight * own[clip];
              }
            });
    return returns;
  }

  private double[] returns(Feature feature) {
    float[] values =
        feature.signal().columns().allMatch(column -> table.column(column).length > 0)
            ? table.values(feature.signal())
            : new float[table.rows()];
    double[] returns = new double[clips.size()];
    Arrays.setAll(
        returns,
        clip ->
            feature
                .timing()
                .of(values, table.start(clip), table.end(clip), clips.get(clip).ending()));
    double mean = DoubleStream.of(returns).average().orElseThrow();
    Arrays.setAll(returns, clip -> returns[clip] - mean);
    return returns;
  }

  static double dot(double[] one, double[] other) {
    double sum = 0;
    for (int i = 0; i < one.length; i++) {
      sum += one[i] * other[i];
    }
    return sum;
  }

  /** Returns the multiples of some returns that come nearest to others. */
  private static double[] regress(double[] wanted, List<double[]> given) {
    int size = given.size();
    var gram = new DMatrixRMaj(size, size);
    var products = new DMatrixRMaj(size, 1);
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < size; j++) {
        gram.set(i, j, dot(given.get(i), given.get(j)));
      }
      gram.set(i, i, gram.get(i, i) > 0 ? gram.get(i, i) * (1 + RIDGE) : 1);
      products.set(i, dot(given.get(i), wanted));
    }
    var factors = new DMatrixRMaj(size, 1);
    if (size > 0) {
      CommonOps_DDRM.solveSPD(gram, products, factors);
    }
    return factors.data;
  }

  /** A reader is shown only the first few weights on columns. */
  private Payment largestFirst(Payment payment) {
    List<Feature> features = payment.term().features();
    if (payment.term().form() != Term.Form.DENSE) {
      return payment;
    }
    double[] sizes =
        IntStream.range(0, features.size())
            .mapToDouble(
                i -> {
                  double[] own = featureReturns.computeIfAbsent(features.get(i), this::returns);
                  return -payment.weights()[i] * payment.weights()[i] * dot(own, own);
                })
            .toArray();
    List<Integer> order =
        IntStream.range(0, sizes.length)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> sizes[i]))
            .toList();
    return new Payment(
        new Term(Term.Form.DENSE, order.stream().map(features::get).toList()),
        order.stream().mapToDouble(i -> payment.weights()[i]).toArray(),
        payment.offset());
  }

  private static double misfit(double[] wanted, List<double[]> given) {
    double[] factors = regress(wanted, given);
    double[] left = wanted.clone();
    IntStream.range(0, factors.length)
        .forEach(i -> Arrays.setAll(left, clip -> left[clip] - factors[i] * given.get(i)[clip]));
    return dot(left, left);
  }

  /** Returns the formula, with these draws as its members. */
  FormulaReward reward(List<List<Payment>> draws, double pessimism) {
    List<double[]> own = returnsOf(chosen);
    double[] factors = regress(target, own);
    double[] sizes =
        IntStream.range(0, own.size())
            .mapToDouble(i -> Math.abs(factors[i]) * Math.sqrt(dot(own.get(i), own.get(i))))
            .toArray();
    double total = DoubleStream.of(sizes).sum();
    List<Clause> clauses = new ArrayList<>();
    double constant = 0;
    for (int i = 0; i < factors.length; i++) {
      Payment mean = requireNonNull(means.get(chosen.get(i)));
      constant +=
          factors[i]
              / believed.size()
              * (mean.offset() + (mean.term().equals(Term.CONSTANT) ? mean.weights()[0] : 0));
      if (!mean.term().equals(Term.CONSTANT) && sizes[i] > 0) {
        clauses.add(
            largestFirst(mean)
                .clause(factors[i] / believed.size(), sizes[i] / total, sureness(mean.term())));
      }
    }
    clauses.sort(Comparator.comparingDouble(Clause::share).reversed());
    List<Feature> features =
        clauses.stream().flatMap(clause -> clause.features().stream()).toList();
    return reward(
        spaces,
        clauses,
        constant,
        draws.stream().map(payments -> member(payments, features)).toList(),
        pessimism);
  }

  /**
   * A member may need no more history or video than the formula. What would is said in the
   * formula's terms.
   */
  private Map<Feature, Double> member(List<Payment> payments, List<Feature> formula) {
    Memory memory = Memory.of(formula);
    BitSet frames = VideoColumns.among(spaces.observationNames());
    boolean video =
        formula.stream().flatMapToInt(feature -> feature.signal().columns()).anyMatch(frames::get);
    Set<Timing> timings = formula.stream().map(Feature::timing).collect(Collectors.toSet());
    Map<Boolean, List<Payment>> served =
        payments.stream()
            .collect(
                Collectors.partitioningBy(
                    payment ->
                        (video || !seesVideo(payment.term()))
                            && payment.term().features().stream()
                                .allMatch(
                                    feature ->
                                        memory.serves(feature)
                                            && (feature.timing() == Timing.EACH
                                                || timings.contains(feature.timing())))));
    Map<Feature, Double> weights = Payment.sum(requireNonNull(served.get(true)));
    double[] factors = regress(returns(requireNonNull(served.get(false)), 1), returnsOf(chosen));
    IntStream.range(0, factors.length)
        .filter(i -> factors[i] != 0)
        .forEach(
            i ->
                requireNonNull(means.get(chosen.get(i)))
                    .addTo(weights, factors[i] / believed.size()));
    return weights;
  }

  static FormulaReward reward(
      Spaces spaces,
      List<Clause> clauses,
      double constant,
      List<Map<Feature, Double>> members,
      double pessimism) {
    List<Feature> features =
        Stream.concat(
                Stream.of(Feature.CONSTANT),
                members.stream().flatMap(member -> member.keySet().stream()))
            .distinct()
            .toList();
    float[][] draws = new float[members.size()][features.size()];
    for (int member = 0; member < draws.length; member++) {
      for (int i = 0; i < features.size(); i++) {
        draws[member][i] = members.get(member).getOrDefault(features.get(i), 0.0).floatValue();
      }
    }
    return new FormulaReward(spaces, clauses, (float) constant, features, draws, pessimism);
  }
}
