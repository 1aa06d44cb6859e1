package dev.preflab.preferences.explanations;

import static java.util.Objects.requireNonNull;

import dev.preflab.core.Progress;
import dev.preflab.core.Sampling;
import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.formula.Factor;
import dev.preflab.preferences.formula.Feature;
import dev.preflab.preferences.formula.FormulaReward;
import dev.preflab.preferences.formula.Product;
import dev.preflab.preferences.formula.Timing;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.InputEncoding;
import dev.preflab.rl.LoggedReward;
import dev.preflab.rl.VideoColumns;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the explanations of a growing set of answers. Each search starts from the last one's best.
 */
public final class Explainer {
  /**
   * Rivals are sought for this many columns at most, so their number does not grow with the width.
   */
  private static final int MOST_RIVALS = 4;

  /** So many explanations are visited without a gain before the last climb gives up. */
  private static final int PATIENCE = 16;

  /** How much more a clip's end may count than its start, as logarithms. */
  private static final List<Double> RECENCIES = List.of(0.0, 2.0, 5.0, 12.0);

  private static final int ROUGH_PATIENCE = 3;

  /**
   * Every candidate is held for every answer, so of more answers a sample is searched, and all of
   * them weigh its best finds.
   */
  private static final int MOST_SEARCHED = 1000;

  private static final int MOST_REWEIGHED = 60;

  private static final int PHASES = 5;

  private final SearchSettings settings;
  private final Seeds seeds;
  private List<Clip> describedPool = List.of();
  private @Nullable Columns columns;
  private List<Explanation> leaders = List.of();
  private List<Term> loggedTerms = List.of();
  private List<Term> hint = List.of();
  private int searches;

  public Explainer(SearchSettings settings, Seeds seeds) {
    this.settings = settings;
    this.seeds = seeds;
  }

  /**
   * Searches briefly and for no rivals, which is enough to say how well the answers can be
   * predicted.
   */
  public static Posterior explainRoughly(SearchSettings settings, TrainingSet data, Seeds seeds) {
    return new Explainer(
            new SearchSettings(false, settings.differences(), settings.noise(), settings.repairs()),
            seeds)
        .explain(data, ROUGH_PATIENCE, _ -> {});
  }

  /**
   * Searches from a published formula too, since the many searches behind that may have found more
   * than one does.
   */
  public Posterior explain(TrainingSet data, FormulaReward published) {
    hint =
        published.clauses().stream()
            .map(clause -> Term.of(clause, VideoColumns.among(data.spaces().observationNames())))
            .toList();
    return explain(data, Progress.NONE);
  }

  public Posterior explain(TrainingSet data, Progress progress) {
    return explain(data, PATIENCE, phase -> progress.report("Reward", phase, PHASES));
  }

  private Posterior explain(TrainingSet data, int patience, IntConsumer done) {
    done.accept(0);
    RandomGenerator random = seeds.child(searches++).random();
    Map<Double, Search> byRecency =
        searches(data, Sampling.atMost(MOST_SEARCHED, data.feedback(), random), random);
    Search search =
        requireNonNull(
            byRecency.get(leaders.isEmpty() ? 0.0 : leaders.getFirst().answers().recency()));
    List<Explanation> found = new ArrayList<>();
    Explanation nothing = search.fit(List.of(), null);
    Optional<Explanation> resumed = refit(search, leaders).max(Explanation.BY_SCORE);
    if (resumed.isPresent()) {
      search.screenPairs(resumed.get());
      found.add(search.climb(resumed.get(), Search.ANY_COLUMN, 1));
    }
    if (!hint.isEmpty()) {
      found.add(search.climb(search.fit(hint, null), Search.ANY_COLUMN, 2));
    }
    found.add(search.climb(nothing, Search.ANY_COLUMN, patience / 2));
    done.accept(1);
    found.add(search.climbFromDense(Search.ANY_COLUMN, best(found).score()));

    done.accept(2);
    List<Explanation> even = List.copyOf(found);
    Explanation attentive =
        byRecency.values().stream()
            .flatMap(other -> refit(other, even))
            .max(Explanation.BY_SCORE)
            .orElseThrow();
    if (attentive.score() > best(found).score()) {
      search = requireNonNull(byRecency.get(attentive.answers().recency()));
      found.add(search.climb(attentive, Search.ANY_COLUMN, 1));
      found.add(search.climb(search.fit(List.of(), null), Search.ANY_COLUMN, 2));
      found.add(search.climbFromDense(Search.ANY_COLUMN, best(found).score()));
    }

    if (resumed.isEmpty()) {
      search.screenPairs(best(found));
    }
    done.accept(3);
    if (settings.rivals()) {
      search.bestOfVideo().ifPresent(found::add);
      addRivals(search, found, random);
    }
    done.accept(4);
    Explanation top = search.climb(best(found), Search.ANY_COLUMN, patience);
    found.add(top);
    // Questions against these test each term where it counts most, which is where a policy would
    // go.
    for (Term term :
        settings.rivals() && top.terms().size() > 1
            ? top.terms().stream().limit(MOST_RIVALS).toList()
            : List.<Term>of()) {
      found.add(search.without(top, term::equals));
    }
    done.accept(PHASES);
    leaders = found.stream().distinct().sorted(Explanation.BY_SCORE.reversed()).toList();
    return new Posterior(
        data,
        search,
        byRecency.values().stream().flatMap(each -> each.fitted().stream()).toList(),
        leaders,
        all ->
            data.feedback().size() <= MOST_SEARCHED
                ? all
                : reweighed(all, searches(data, data.feedback(), random)));
  }

  private static List<Explanation> reweighed(
      List<Explanation> bestFirst, Map<Double, Search> byRecency) {
    return bestFirst.stream()
        .limit(MOST_REWEIGHED)
        .map(
            each -> requireNonNull(byRecency.get(each.answers().recency())).fit(each.terms(), null))
        .sorted(Explanation.BY_SCORE.reversed())
        .toList();
  }

  /** Returns a search for each way in which the rater may attend. */
  private Map<Double, Search> searches(
      TrainingSet data, List<Feedback> searched, RandomGenerator random) {
    boolean repairs = LoggedReward.isIn(data.spaces()) && settings.repairs();
    if (columns == null || !data.pool().equals(describedPool)) {
      describedPool = data.pool();
      loggedTerms = repairs ? LoggedTerms.of(data) : List.of();
      columns =
          new Columns(
              data.spaces(),
              Stream.concat(data.pool().stream(), data.labelled().stream()).distinct().toList(),
              data.guidance().struck(),
              random);
    }
    Columns described = columns;
    Answers even = Answers.of(data.spaces(), new Contrasts(searched, data.pool()), 1);
    var prior =
        new Prior(
            described,
            even.areWhole(),
            repairs,
            loggedTerms,
            new GuidedCosts(data.guidance(), InputEncoding.raw(data.spaces()).names()));
    boolean lengthsDiffer =
        even.lengthsDiffer()
            || data.pool().stream()
                .anyMatch(clip -> clip.length() != data.pool().getFirst().length());
    List<Term> always =
        Stream.concat(
                Stream.of(Term.CONSTANT).filter(_ -> lengthsDiffer),
                Stream.of(
                        Term.of(
                            Product.of(
                                Factor.plain(
                                    Vocabulary.plain(data.spaces().observationSize() - 1))),
                            Timing.EACH))
                    .filter(_ -> repairs))
            .toList();
    Map<Double, Search> byRecency = new LinkedHashMap<>();
    for (double recency : RECENCIES) {
      Answers answers = recency == 0 ? even : even.attending(recency);
      byRecency.put(
          recency,
          new Search(
              answers,
              prior,
              () ->
                  new Supply(
                      data.spaces(), answers, described, prior, settings.differences(), random),
              always,
              settings.noise()));
    }
    return byRecency;
  }

  /**
   * Fits the terms of other explanations, as they are and with their last steps left to attention.
   */
  private static Stream<Explanation> refit(Search search, List<Explanation> others) {
    return others.stream()
        .flatMap(
            other ->
                Stream.of(
                    search.fit(other.terms(), null),
                    search.fit(other.terms().stream().map(Explainer::atEachStep).toList(), null)));
  }

  private static Term atEachStep(Term term) {
    return term.timing() == Timing.END
        ? new Term(
            term.form(),
            term.features().stream().map(feature -> Feature.each(feature.signal())).toList())
        : term;
  }

  private static void addRivals(Search search, List<Explanation> found, RandomGenerator random) {
    Explanation best = best(found);
    // The columns whose loss costs most come first: a confound is one that much is resting on.
    Map<BitSet, Double> scoreWithout = new LinkedHashMap<>();
    for (Term term : best.terms()) {
      List<BitSet> bans =
          term.form().isBroad() || search.alwaysHas(term)
              ? List.of()
              : term.columns().cardinality() > MOST_RIVALS
                  ? List.of(term.columns())
                  : term.columns().stream().mapToObj(Explainer::only).toList();
      bans.forEach(
          banned ->
              scoreWithout.put(
                  banned,
                  search.without(best, own -> own.usesAny(banned)).score() + random.nextDouble()));
    }
    scoreWithout.entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .limit(MOST_RIVALS)
        .forEach(
            entry -> {
              Explanation rival =
                  search.climb(search.bestWithout(entry.getKey()), entry.getKey(), 1);
              found.add(rival);
              if (rival.score() > best.score() - Search.CLOSE / 2) {
                found.add(search.climb(rival, Search.ANY_COLUMN, 1));
              }
            });
  }

  private static BitSet only(int column) {
    var columns = new BitSet();
    columns.set(column);
    return columns;
  }

  private static Explanation best(List<Explanation> found) {
    return Collections.max(found, Explanation.BY_SCORE);
  }
}
