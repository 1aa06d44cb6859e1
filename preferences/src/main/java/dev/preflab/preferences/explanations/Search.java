package dev.preflab.preferences.explanations;

import dev.preflab.preferences.formula.Timing;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Climbs from explanation to better explanation, and remembers every one that it has fitted. */
final class Search {
  /** Bans no column. It is never changed. */
  static final BitSet ANY_COLUMN = new BitSet();

  /** An explanation within this many nats of the best may yet overtake it. */
  static final double CLOSE = 10;

  private static final int MOST_TERMS = 14;
  private static final int ADDITIONS_TRIED = 5;
  private static final int REPLACEMENTS_TRIED = 3;
  private static final int MOST_POLISHES = 6;
  private static final int MOST_VISITS = 150;

  /** Nats by which a padded explanation waits behind the others. */
  private static final double PADDING = 2;

  /** Only an explanation within this many nats of the best gets the slow moves. */
  private static final double NEAR = 3;

  private static final int MOST_NETWORK_INPUTS = 6;

  private final Answers answers;
  private final Prior prior;
  private final Supplier<Supply> opener;
  private final List<Term> always;
  private final boolean allowsNoise;
  private final Map<Set<Term>, Explanation> fitted = new LinkedHashMap<>();
  private final Map<List<Object>, List<Explanation>> neighbours = new HashMap<>();
  private final Set<Term> polished = new HashSet<>();
  private final Set<Object> reshaped = new HashSet<>();
  private @Nullable Supply supply;

  /** The score that a neighbour must near to be worth fitting in full. */
  private double bar = Double.NEGATIVE_INFINITY;

  /**
   * Takes the terms that every explanation has. The supply is costly, and is opened by the first
   * climb.
   */
  Search(
      Answers answers,
      Prior prior,
      Supplier<Supply> opener,
      List<Term> always,
      boolean allowsNoise) {
    this.answers = answers;
    this.prior = prior;
    this.opener = opener;
    this.always = always;
    this.allowsNoise = allowsNoise;
  }

  Supply supply() {
    if (supply == null) {
      supply = opener.get();
      supply.screenPairs(fit(List.of(), null));
    }
    return supply;
  }

  /** Looks for pairs of columns again, now that this much is explained. */
  void screenPairs(Explanation base) {
    supply().screenPairs(base);
    neighbours.clear();
  }

  Collection<Explanation> fitted() {
    return fitted.values();
  }

  /** Returns the best explanation so far that reads none of these columns. */
  Explanation bestWithout(BitSet banned) {
    return fitted.values().stream()
        .filter(each -> !each.usesAny(banned))
        .max(Explanation.BY_SCORE)
        .orElseGet(() -> fit(List.of(), null));
  }

  /** Returns the explanation that reads no column. */
  Explanation chance() {
    return LaplaceFit.of(
        answers,
        always.stream().filter(Term.CONSTANT::equals).toList(),
        null,
        allowsNoise,
        prior,
        Double.NEGATIVE_INFINITY);
  }

  /** Returns the best explanation by a video alone, if there is any video. */
  Optional<Explanation> bestOfVideo() {
    return supply().vocabulary().video(ANY_COLUMN).stream()
        .map(view -> fit(List.of(view), null))
        .max(Explanation.BY_SCORE);
  }

  boolean alwaysHas(Term term) {
    return always.contains(term);
  }

  Explanation fit(List<Term> terms, @Nullable Explanation similar) {
    List<Term> all = Stream.concat(always.stream(), terms.stream()).distinct().toList();
    return fitted.computeIfAbsent(
        Set.copyOf(all),
        _ ->
            LaplaceFit.of(
                answers,
                all,
                similar,
                allowsNoise,
                prior,
                similar == null ? Double.NEGATIVE_INFINITY : bar));
  }

  /**
   * Searches best first from an explanation, among those that read no banned column. Explanations
   * that differ only in their terms' shapes count as one, so it moves on from a local best.
   *
   * @param patience how many it visits in a row without a gain before it gives up
   */
  Explanation climb(Explanation start, BitSet banned, int patience) {
    Explanation best = without(start, term -> term.usesAny(banned));
    Map<Set<Object>, Explanation> open = new LinkedHashMap<>(Map.of(best.outline(), best));
    Map<Set<Object>, Double> visited = new HashMap<>();
    for (int visits = 0, idle = 0;
        idle < patience && visits < MOST_VISITS && !open.isEmpty();
        visits++, idle++) {
      Explanation next =
          Collections.max(
              open.values(),
              Comparator.comparingDouble(
                  each -> each.score() - (isPadded(each, visited) ? PADDING : 0)));
      open.remove(next.outline());
      boolean near = next.score() > best.score() - NEAR;
      List<Explanation> found =
          neighbours.computeIfAbsent(
              List.of(Set.copyOf(next.terms()), banned, near),
              _ -> neighboursOf(next, banned, near));
      visited.merge(next.outline(), next.score(), Math::max);
      visited.merge(found.getFirst().outline(), found.getFirst().score(), Math::max);
      for (Explanation other : found) {
        if (other.score() > visited.getOrDefault(other.outline(), Double.NEGATIVE_INFINITY) + 1) {
          open.merge(other.outline(), other, Search::better);
        }
        idle = other.score() > best.score() + 0.5 ? -1 : idle;
        best = better(best, other);
      }
    }
    bar = Double.NEGATIVE_INFINITY;
    return best;
  }

  /**
   * Says whether it is a visited explanation with one more term, and no better for it. There are
   * hundreds such.
   */
  private static boolean isPadded(Explanation explanation, Map<Set<Object>, Double> visited) {
    Set<Object> outline = explanation.outline();
    return outline.stream()
        .anyMatch(
            dropped ->
                visited.getOrDefault(
                        outline.stream()
                            .filter(kept -> !kept.equals(dropped))
                            .collect(Collectors.toSet()),
                        Double.NEGATIVE_INFINITY)
                    > explanation.score());
  }

  /**
   * Returns the explanation with its terms polished, and then those with a term more, less or
   * replaced.
   */
  private List<Explanation> neighboursOf(Explanation start, BitSet banned, boolean near) {
    Explanation current = start;
    for (Term term : start.terms()) {
      current = polished.add(term) || near ? polish(current, term, banned) : current;
    }
    Explanation base = current;
    List<Explanation> found = new ArrayList<>(List.of(base));
    polished.addAll(base.terms());
    bar = base.score() - CLOSE;
    supply()
        .additions(
            Probe.beside(base),
            allowed(base, banned),
            base.terms().size() < MOST_TERMS ? ADDITIONS_TRIED : 0)
        .forEach(term -> found.add(with(base, term)));
    for (Term term : base.terms()) {
      if (!always.contains(term)) {
        Explanation rest = without(base, term::equals);
        found.add(rest);
        supply()
            .shortlisted(
                Probe.beside(rest),
                allowed(base, banned).and(other -> !other.outline().equals(term.outline())),
                REPLACEMENTS_TRIED)
            .forEach(other -> found.add(with(rest, other)));
      }
    }
    // These are slow, so they wait until plainer moves have run out.
    if (near && Collections.max(found, Explanation.BY_SCORE).score() < base.score() + NEAR) {
      found.addAll(extensionsOf(base, banned));
    }
    return found;
  }

  private List<Explanation> extensionsOf(Explanation base, BitSet banned) {
    List<Explanation> found = new ArrayList<>();
    for (Term term : base.terms()) {
      if (term.form() == Term.Form.SINGLE && !always.contains(term)) {
        for (Term longer :
            supply()
                .extensions(
                    term,
                    base.terms().stream().filter(other -> !always.contains(other)).toList(),
                    Probe.inPlaceOf(base, term),
                    allowed(base, banned),
                    REPLACEMENTS_TRIED)) {
          // An extension may also do the work of another term.
          found.addAll(
              List.of(
                  replace(base, term, longer),
                  with(without(base, own -> own.isWithin(longer)), longer)));
        }
      }
    }
    bar = base.score() - NEAR;
    freeForms(base).stream()
        .filter(allowed(base, banned))
        .forEach(free -> found.add(with(without(base, term -> term.isWithin(free)), free)));
    return found;
  }

  private static Explanation better(Explanation one, Explanation other) {
    return other.score() > one.score() ? other : one;
  }

  private static Predicate<Term> allowed(Explanation current, BitSet banned) {
    return term -> !term.usesAny(banned) && !current.terms().contains(term);
  }

  /** Moves from a term to a near miss of it for as long as that gains. */
  private Explanation polish(Explanation start, Term first, BitSet banned) {
    Explanation current = start;
    Term term = first;
    for (int round = 0;
        round < MOST_POLISHES && term.form() == Term.Form.SINGLE && !always.contains(term);
        round++) {
      Explanation from = current;
      Term old = term;
      bar = from.score() - 2;
      for (Term other :
          supply()
              .variations(
                  old,
                  round % 3 == 0 && reshaped.add(List.of(old.outline(), round, from.outline())),
                  Probe.inPlaceOf(from, old),
                  allowed(from, banned),
                  3)) {
        Explanation tried = replace(from, old, other);
        if (tried.score() > current.score()) {
          current = tried;
          term = other;
        }
      }
      if (current.score() < from.score() + 0.2) {
        break;
      }
    }
    return current;
  }

  /**
   * Returns curves and networks over the columns in play, which replace the simpler terms on them.
   */
  private Set<Term> freeForms(Explanation current) {
    Vocabulary vocabulary = supply().vocabulary();
    Set<Term> forms = new LinkedHashSet<>(supply().surfaces());
    if (!current.seesVideo()) {
      forms.addAll(vocabulary.video(ANY_COLUMN));
    }
    for (Term term : current.terms()) {
      if (term.form() == Term.Form.SINGLE
          && !always.contains(term)
          && term.timing() == Timing.EACH
          && term.product().factors().size() == 1) {
        vocabulary
            .curve(Variations.rootOf(term.product().factors().getFirst().quantity()))
            .ifPresent(forms::add);
      }
      if (term.columns().cardinality() == 2) {
        forms.add(vocabulary.network(term.columns().stream().boxed().toList(), false));
      }
    }
    List<Integer> inPlay =
        current
            .namedColumns()
            .filter(column -> always.stream().noneMatch(term -> term.columns().get(column)))
            .limit(MOST_NETWORK_INPUTS)
            .sorted()
            .boxed()
            .toList();
    inPlay.forEach(
        one ->
            inPlay.stream()
                .filter(other -> one < other)
                .forEach(other -> supply().addPair(one, other)));
    if (inPlay.size() > 1) {
      forms.add(
          vocabulary.network(
              inPlay,
              current.terms().stream()
                  .anyMatch(
                      term ->
                          term.features()
                              .getFirst()
                              .signal()
                              .rememberedColumns()
                              .findAny()
                              .isPresent())));
    }
    return forms;
  }

  private Explanation with(Explanation base, Term added) {
    return fit(Stream.concat(base.terms().stream(), Stream.of(added)).toList(), base);
  }

  private Explanation replace(Explanation base, Term old, Term other) {
    return fit(base.terms().stream().map(term -> term.equals(old) ? other : term).toList(), base);
  }

  Explanation without(Explanation base, Predicate<Term> dropped) {
    return fit(base.terms().stream().filter(dropped.negate()).toList(), base);
  }

  /**
   * Fits a weight on every column that is not banned, seen in each way, and climbs on if that comes
   * close.
   */
  Explanation climbFromDense(BitSet banned, double toBeat) {
    Vocabulary vocabulary = supply().vocabulary();
    Stream<Term> dense =
        Stream.of(
                vocabulary.dense(banned, Timing.EACH, false),
                vocabulary.dense(banned, Timing.END, false),
                vocabulary.dense(banned, Timing.EACH, true),
                vocabulary.extremes(banned))
            .limit(supply().seesTime() ? 4 : 1)
            .flatMap(Optional::stream);
    List<Term> views = Stream.concat(dense, vocabulary.video(banned).stream()).toList();
    Explanation best =
        views.stream()
            .map(view -> fit(List.of(view), null))
            .max(Explanation.BY_SCORE)
            .orElseGet(() -> fit(List.of(), null));
    if (best.score() < toBeat - CLOSE) {
      return best;
    }
    Explanation alone = best;
    for (Term view : views) {
      best = better(best, with(alone, view));
    }
    return climb(best, banned, 2);
  }
}
