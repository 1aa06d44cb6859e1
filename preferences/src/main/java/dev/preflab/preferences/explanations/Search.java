package dev.preflab.preferences.explanations;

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
import java.util.Set;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Climbs from explanation to better explanation, and remembers every one that it has fitted. */
final class Search {
  /** Bans no column. It is never changed. */
  static final BitSet ANY_COLUMN = new BitSet();

  /** An explanation within this many nats of the best may yet overtake it. */
  static final double CLOSE = 10;

  private static final int MAX_TERMS = 12;
  private static final int SURFACES_KEPT = 3;
  private static final int WIDENED = 2;
  private static final int EXTENSIONS_KEPT = 8;

  /** Up to this many pairs of columns are all tried; of more, only the most promising. */
  private static final int FEW_PAIRS = 400;

  private static final int PAIRS_KEPT = 100;
  private static final int ADDITIONS_TRIED = 5;
  private static final int REPLACEMENTS_TRIED = 3;

  private final Answers answers;
  private final Vocabulary vocabulary;
  private final List<Term> always;
  private final boolean allowsNoise;
  private final RandomGenerator random;
  private final Candidates candidates;
  private final Candidates auditions;
  private final Map<Set<Term>, Explanation> fitted = new LinkedHashMap<>();
  private final Set<Anchor> anchors = new LinkedHashSet<>();
  private final Set<Term> adjusted = new HashSet<>();
  private final Set<Term> extended = new HashSet<>();
  private final Set<Term> surfaces = new LinkedHashSet<>();
  private final Map<List<Object>, Explanation> steps = new HashMap<>();

  /** The score that a neighbour must near to be worth fitting in full. */
  private double bar = Double.NEGATIVE_INFINITY;

  /** Takes the terms that every explanation has. */
  Search(
      Answers answers,
      Vocabulary vocabulary,
      List<Term> always,
      boolean allowsNoise,
      RandomGenerator random) {
    this.answers = answers;
    this.vocabulary = vocabulary;
    this.always = always;
    this.allowsNoise = allowsNoise;
    this.random = random;
    candidates = new Candidates(answers);
    auditions = new Candidates(answers);
    for (Column column : vocabulary.columns()) {
      candidates.addAll(vocabulary.singles(column));
      anchors.addAll(vocabulary.anchors(column));
      if (column.isDiscrete() && !column.isBinary()) {
        vocabulary.anchors(column).forEach(anchor -> anchors.add(anchor.negated()));
      }
    }
  }

  Collection<Explanation> fitted() {
    return fitted.values();
  }

  /** Returns the best explanation so far that reads none of these columns. */
  Explanation bestWithout(BitSet banned) {
    return fitted.values().stream()
        .filter(each -> !each.usesAny(banned))
        .max(Explanation.BY_SCORE)
        .orElseThrow();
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
                similar == null ? Double.NEGATIVE_INFINITY : bar));
  }

  /** Brings in the pairs of columns that could explain what this explanation leaves over. */
  void screenPairs(Explanation base) {
    List<PairScreen.Pair> pairs =
        PairScreen.rank(answers, vocabulary.columns(), base.residuals(), random);
    pairs.stream()
        .limit(pairs.size() <= FEW_PAIRS ? FEW_PAIRS : PAIRS_KEPT)
        .forEach(pair -> addPair(pair.first(), pair.second()));
    // No column twice, or one strong column would take every place.
    var taken = new BitSet();
    for (int i = 0; i < pairs.size() && taken.cardinality() < 2 * SURFACES_KEPT; i++) {
      PairScreen.Pair pair = pairs.get(i);
      if (!taken.get(pair.first().index()) && !taken.get(pair.second().index())) {
        vocabulary.surface(pair.first(), pair.second()).ifPresent(surfaces::add);
        taken.set(pair.first().index());
        taken.set(pair.second().index());
      }
    }
  }

  private void addPair(Column first, Column second) {
    candidates.addAll(vocabulary.singles(first, second));
    vocabulary.meeting(first, second).ifPresent(anchors::add);
  }

  /**
   * Climbs to a local best that does not read the banned column. It gives up when, at the pace of
   * its last step, it would not reach the score of the explanation that it has to beat.
   */
  Explanation climb(Explanation start, BitSet banned, double toBeat) {
    Explanation current = without(start, term -> term.usesAny(banned));
    for (int step = 0; step < MAX_TERMS; step++) {
      Explanation from = current;
      bar = from.score() - 3;
      Explanation next =
          steps.computeIfAbsent(
              List.of(Set.copyOf(from.terms()), banned), _ -> bestNeighbour(from, banned));
      double gain = next.score() - current.score();
      current = next;
      if (gain < 0.5 || next.score() + 3 * gain < toBeat - CLOSE) {
        break;
      }
    }
    bar = Double.NEGATIVE_INFINITY;
    return current;
  }

  private Explanation bestNeighbour(Explanation current, BitSet banned) {
    List<Explanation> neighbours = new ArrayList<>(List.of(current));
    // An extension may replace its own term, replace another, or join them all.
    List<Explanation> bases =
        Stream.concat(
                Stream.of(current),
                current.terms().stream().map(term -> without(current, term::equals)))
            .toList();
    current.terms().forEach(term -> widen(term, bases, true));
    if (current.terms().size() < MAX_TERMS) {
      List<Term> promising = promising(current, current, banned, ADDITIONS_TRIED);
      promising.forEach(term -> neighbours.add(with(current, term)));
      for (Term free : freeForms(current, promising)) {
        if (!free.usesAny(banned) && !current.terms().contains(free)) {
          neighbours.add(with(without(current, term -> term.isWithin(free)), free));
        }
      }
    }
    for (Term dropped : current.terms()) {
      Explanation rest = without(current, dropped::equals);
      neighbours.add(rest);
      promising(rest, current, banned, REPLACEMENTS_TRIED)
          .forEach(term -> neighbours.add(with(rest, term)));
    }
    return Collections.max(neighbours, Explanation.BY_SCORE);
  }

  /** Returns the best candidates, after giving the leading ones a chance to grow. */
  private List<Term> promising(Explanation base, Explanation current, BitSet banned, int count) {
    Predicate<Term> allowed = term -> !term.usesAny(banned) && !current.terms().contains(term);
    List<Term> leading = candidates.mostPromising(base, allowed, count);
    boolean grew = false;
    for (Term term : leading.subList(0, Math.min(WIDENED, leading.size()))) {
      grew |=
          widen(
              term,
              List.of(base),
              term.features().getFirst() instanceof Feature.Peak peak
                  && peak.anchors().size() == 1);
    }
    return grew ? candidates.mostPromising(base, allowed, count) : leading;
  }

  /**
   * Adds a term's near misses to the candidates and, on request, those of its many extensions that
   * promise most beside each base. Says whether any may be new.
   */
  private boolean widen(Term term, List<Explanation> bases, boolean extend) {
    boolean grew = adjusted.add(term);
    if (grew) {
      candidates.addAll(vocabulary.adjustments(term));
    }
    if (extend && extended.add(term)) {
      auditions.clear();
      auditions.addAll(vocabulary.extensions(term, List.copyOf(anchors)));
      bases.forEach(
          base -> candidates.addAll(auditions.mostPromising(base, _ -> true, EXTENSIONS_KEPT)));
      return true;
    }
    return grew;
  }

  /**
   * Returns curves and surfaces over the columns in play, which replace the simpler terms on them.
   */
  private Set<Term> freeForms(Explanation current, List<Term> promising) {
    Set<Term> forms = new LinkedHashSet<>(surfaces);
    List<Term> inPlay =
        Stream.concat(current.terms().stream(), promising.stream().limit(2))
            .filter(term -> !term.isDense())
            .toList();
    List<Column> lone = new ArrayList<>();
    for (Term term : inPlay) {
      List<Column> columns =
          term.columns().boxed().flatMap(index -> vocabulary.column(index).stream()).toList();
      if (columns.size() == 1) {
        vocabulary.curve(columns.getFirst()).ifPresent(forms::add);
        lone.add(columns.getFirst());
      } else if (columns.size() == 2) {
        vocabulary.surface(columns.get(0), columns.get(1)).ifPresent(forms::add);
      }
    }
    List<Column> first =
        lone.stream().distinct().limit(3).sorted(Comparator.comparingInt(Column::index)).toList();
    for (int i = 0; i < first.size(); i++) {
      for (int j = 0; j < i; j++) {
        addPair(first.get(j), first.get(i));
        vocabulary.surface(first.get(j), first.get(i)).ifPresent(forms::add);
      }
    }
    return forms;
  }

  /** Fits a weight on every column that is not banned, and climbs on if that comes close. */
  Explanation climbFromDense(BitSet banned, double toBeat) {
    Explanation dense = fit(vocabulary.allLines(banned, answers, random).stream().toList(), null);
    return dense.score() > toBeat - CLOSE ? climb(dense, banned, toBeat) : dense;
  }

  private Explanation with(Explanation base, Term added) {
    return fit(Stream.concat(base.terms().stream(), Stream.of(added)).toList(), base);
  }

  Explanation without(Explanation base, Predicate<Term> dropped) {
    return fit(base.terms().stream().filter(dropped.negate()).toList(), base);
  }
}
