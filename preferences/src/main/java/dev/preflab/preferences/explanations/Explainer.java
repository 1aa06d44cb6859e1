package dev.preflab.preferences.explanations;

import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.InputEncoding;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/**
 * Finds the explanations of a growing set of answers. Each search starts from the last one's best.
 */
public final class Explainer {
  /**
   * Rivals are sought for this many columns at most, so their number does not grow with the width.
   */
  private static final int MAX_RIVALS = 4;

  private static final int MAX_REPEATS = 4;

  private final SearchSettings settings;
  private final Seeds seeds;
  private List<Clip> describedPool = List.of();
  private Vocabulary vocabulary = new Vocabulary(List.of(), false);
  private List<Explanation> leaders = List.of();
  private int searches;

  public Explainer(SearchSettings settings, Seeds seeds) {
    this.settings = settings;
    this.seeds = seeds;
  }

  /** Searches again and again, until that finds nothing better. */
  public Posterior explainFully(TrainingSet data) {
    Posterior posterior = explain(data);
    for (int again = 0; again < MAX_REPEATS; again++) {
      double before = posterior.gainOverChance();
      posterior = explain(data);
      if (posterior.gainOverChance() < before + 1) {
        break;
      }
    }
    return posterior;
  }

  /** Searches once, which is enough when the answers have changed little since the last search. */
  public Posterior explain(TrainingSet data) {
    RandomGenerator random = seeds.child(searches++).random();
    if (!data.pool().equals(describedPool)) {
      describedPool = data.pool();
      vocabulary =
          new Vocabulary(Column.of(data.spaces(), data.pool(), random), settings.differences());
    }
    var answers = new Answers(data.spaces(), data.preferences());
    boolean unequal =
        data.preferences().stream().anyMatch(p -> p.first().length() != p.second().length());
    var search =
        new Search(
            answers,
            vocabulary,
            unequal ? List.of(new Term(List.of(new Feature.Constant()), 0)) : List.of(),
            settings.noise(),
            random);

    Explanation nothing = search.fit(List.of(), null);
    search.screenPairs(nothing);
    Explanation resumed =
        leaders.stream()
            .map(old -> search.fit(old.terms(), old))
            .max(Explanation.BY_SCORE)
            .orElse(nothing);
    if (!resumed.terms().isEmpty() && vocabulary.columns().size() > 20) {
      search.screenPairs(resumed);
    }
    List<Explanation> found =
        new ArrayList<>(List.of(search.climb(resumed, Search.ANY_COLUMN, resumed.score())));
    found.add(search.climb(nothing, Search.ANY_COLUMN, best(found).score()));
    found.add(search.climbFromDense(Search.ANY_COLUMN, best(found).score()));
    if (settings.rivals()) {
      addRivals(search, found, random);
    }
    leaders = found.stream().distinct().sorted(Explanation.BY_SCORE.reversed()).toList();
    return new Posterior(
        InputEncoding.fit(data.spaces(), data.pool()), search, leaders, data.preferences());
  }

  private static void addRivals(Search search, List<Explanation> found, RandomGenerator random) {
    Explanation best = best(found);
    // The columns whose loss costs most come first: a confound is one that much is resting on.
    Map<Integer, Double> scoreWithout = new LinkedHashMap<>();
    best.patternColumns()
        .forEach(
            column ->
                scoreWithout.put(
                    column,
                    search.without(best, term -> term.uses(column)).score() + random.nextDouble()));
    scoreWithout.entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .limit(MAX_RIVALS)
        .forEach(
            entry ->
                found.add(
                    search.climb(
                        search.bestWithout(only(entry.getKey())),
                        only(entry.getKey()),
                        best.score())));
    Explanation top = search.climb(best(found), Search.ANY_COLUMN, best(found).score());
    found.add(top);
    // Questions against these test each term where it counts most, which is where a policy would
    // go.
    top.terms().stream()
        .filter(_ -> top.terms().size() > 1)
        .limit(MAX_RIVALS)
        .forEach(term -> found.add(search.without(top, term::equals)));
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
