package dev.preflab.preferences.explanations;

import dev.preflab.core.Sampling;
import dev.preflab.preferences.formula.Factor;
import dev.preflab.preferences.formula.Operand;
import dev.preflab.preferences.formula.Product;
import dev.preflab.preferences.formula.Quantity;
import dev.preflab.preferences.formula.Timing;
import dev.preflab.rl.Spaces;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;

/**
 * The terms that a search may try. A large reserve is tested now and then, and hands its best to a
 * shortlist, which is tested at every move.
 */
final class Supply {
  /**
   * At each move so many terms rise from the reserve, and the best few of them are tried in all
   * their shapes.
   */
  private static final int PROMOTED = 24;

  private static final int WIDENED = 2;

  /** Of the extensions, which are first tried on few steps, so many are tried again on all. */
  private static final int RETRIED = 96;

  private static final int MOST_DISTANCES = 6000;
  private static final int SKETCHED_STEPS = 12_000;

  /**
   * Pairs of columns are screened in blocks of this many; of very wide data, in a few random ones.
   */
  private static final int BLOCK = 128;

  private static final int MOST_BLOCKS = 4;

  /** Up to this many pairs of columns are all tried; of more, only the most promising. */
  private static final int FEW_PAIRS = 400;

  private static final int PAIRS_KEPT = 100;
  private static final int SURFACES_KEPT = 5;

  private final Answers answers;
  private final Answers sketch;
  private final Answers rough;
  private final Columns columns;
  private final Shapes shapes;
  private final Vocabulary vocabulary;
  private final Variations variations;
  private final RandomGenerator random;
  private final Candidates reserve;
  private final Candidates shortlist;
  private final Candidates auditions;
  private final Set<Quantity> widened = new HashSet<>();
  private final Set<Object> extended = new HashSet<>();
  private final Set<Operand> differences = new LinkedHashSet<>();
  private final Set<Term> surfaces = new LinkedHashSet<>();
  private List<Integer> focus;

  Supply(
      Spaces spaces,
      Answers answers,
      Columns columns,
      Prior prior,
      boolean withDifferences,
      RandomGenerator random) {
    this.answers = answers;
    this.columns = columns;
    this.random = random;
    shapes = new Shapes(answers, columns);
    vocabulary = new Vocabulary(answers, columns, shapes, withDifferences, prior::rules);
    variations = new Variations(columns, shapes);
    reserve = new Candidates(answers.count(), prior);
    shortlist = new Candidates(answers.count(), prior);
    auditions = new Candidates(answers.count(), prior);
    sketch = answers.sketch(spaces, SKETCHED_STEPS);
    rough = answers.sketch(spaces, SKETCHED_STEPS / 3);
    focus = IntStream.of(columns.varying()).boxed().toList();
    focus.forEach(column -> addRoughly(reserve, sketch, vocabulary.ofColumn(column)));
    addRoughly(reserve, sketch, vocabulary.ofGroups());
    reserve.addAll(rough, vocabulary.ofDistances(random, MOST_DISTANCES));
    shortlist.addAll(answers, prior.loggedTerms());
    if (shapes.terminates()) {
      shortlist.addAll(answers, List.of(Term.of(Product.ONE, Timing.TERMINATION)));
    }
  }

  Vocabulary vocabulary() {
    return vocabulary;
  }

  /**
   * Adds terms by their leads in a sketch, but for changes, which need the steps that it leaves
   * out.
   */
  private void addRoughly(Candidates candidates, Answers sketched, List<Term> terms) {
    terms.forEach(
        term ->
            candidates.add(
                term.product().rememberedColumns().findAny().isPresent() ? answers : sketched,
                term));
  }

  boolean seesTime() {
    return shapes.seesTime();
  }

  /** Brings in the pairs of columns that could explain what this explanation leaves over. */
  void screenPairs(Explanation base) {
    Probe probe = Probe.beside(base);
    List<List<Integer>> blocks = new ArrayList<>();
    if (columns.count() > BLOCK) {
      focus =
          reserve
              .mostPromising(probe, term -> term.columns().cardinality() == 1, 8 * BLOCK)
              .stream()
              .map(term -> term.columns().nextSetBit(0))
              .distinct()
              .limit(BLOCK)
              .sorted()
              .toList();
      List<Integer> shuffled =
          IntStream.of(Sampling.permutation(columns.count(), random))
              .mapToObj(i -> columns.varying()[i])
              .toList();
      shuffled.stream()
          .gather(Gatherers.windowFixed(BLOCK))
          .limit(MOST_BLOCKS - 1)
          .forEach(block -> blocks.add(block.stream().sorted().toList()));
    }
    blocks.add(focus);
    List<PairScreen.Pair> pairs =
        blocks.stream()
            .filter(block -> block.size() > 1)
            .flatMap(block -> PairScreen.rank(sketch, columns, block, probe.residuals()).stream())
            .sorted(Comparator.comparingDouble(PairScreen.Pair::score).reversed())
            .toList();
    pairs.stream()
        .limit(pairs.size() <= FEW_PAIRS ? FEW_PAIRS : PAIRS_KEPT)
        .forEach(pair -> addPair(pair.first(), pair.second()));
    // No column twice, or one strong column would take every place.
    var taken = new BitSet();

    for (PairScreen.Pair pair : pairs) {
      if (taken.cardinality() < 2 * SURFACES_KEPT
          && !taken.get(pair.first())
          && !taken.get(pair.second())
          && !columns.spread(pair.first()).isDiscrete()
          && !columns.spread(pair.second()).isDiscrete()) {
        surfaces.add(vocabulary.network(List.of(pair.first(), pair.second()), false));
        taken.set(pair.first());
        taken.set(pair.second());
      }
    }
    extended.clear();
  }

  void addPair(int one, int other) {
    addRoughly(reserve, sketch, vocabulary.ofPair(one, other));
    vocabulary.difference(one, other).ifPresent(differences::add);
  }

  /**
   * Returns networks on the pairs of columns that promised most, in any screening: a confound hides
   * its cause from the later ones.
   */
  Set<Term> surfaces() {
    return surfaces;
  }

  /**
   * Returns the best further terms, after looking through the reserve and trying the leaders in all
   * their shapes.
   */
  List<Term> additions(Probe probe, Predicate<Term> allowed, int count) {
    shortlist.addAll(answers, reserve.mostPromisingApart(probe, allowed, PROMOTED));
    shortlisted(probe, allowed, Math.min(WIDENED, count)).forEach(this::widen);
    return shortlisted(probe, allowed, count);
  }

  List<Term> shortlisted(Probe probe, Predicate<Term> allowed, int count) {
    return shortlist.mostPromisingApart(probe, allowed, count);
  }

  /** Shortlists the other shapes of what a term is about. */
  void widen(Term term) {
    for (Factor factor : term.product().factors()) {
      Quantity root = Variations.rootOf(factor.quantity());
      if (widened.add(root)) {
        shortlist.addAll(answers, shapes.family(root));
      }
    }
  }

  /**
   * Returns the best of a term's near misses: those with a number moved or, on request, another
   * form.
   */
  List<Term> variations(
      Term term, boolean reshaping, Probe probe, Predicate<Term> allowed, int count) {
    auditions.clear();
    auditions.addAll(answers, variations.nudged(term));
    if (reshaping) {
      widen(term);
      auditions.addAll(answers, variations.reshaped(term));
      auditions.addAll(answers, shortlist.mostPromising(probe, allowed, count));
    }
    return auditions.mostPromising(probe, allowed, count);
  }

  /**
   * Returns the best of a term's extensions: by what the other terms are about and, the first time,
   * by every column.
   */
  List<Term> extensions(
      Term term, List<Term> others, Probe probe, Predicate<Term> allowed, int count) {
    List<Factor> gates = new ArrayList<>();
    List<Operand> operands = new ArrayList<>();
    for (Term other : others) {
      for (Factor factor :
          other.form() == Term.Form.SINGLE ? other.product().factors() : List.<Factor>of()) {
        gates.addAll(variations.complements(factor));
        gates.addAll(shapes.gates(Variations.rootOf(factor.quantity())));
        operands.addAll(factor.quantity().operands());
      }
    }
    if (extended.add(term.outline())) {
      List<Quantity> quantities = new ArrayList<>(focus.stream().map(Vocabulary::plain).toList());
      differences.stream()
          .map(gap -> Quantity.of(Quantity.Norm.SUM, gap))
          .filter(shapes::isDiscrete)
          .forEach(quantities::add);
      if (columns.actions().size() > 1) {
        quantities.add(
            Quantity.of(
                Quantity.Norm.SQUARES, columns.actions().stream().map(Operand::of).toList()));
      }
      quantities.forEach(quantity -> gates.addAll(shapes.gates(quantity)));
      operands.addAll(differences);
      for (int column : focus) {
        float[] levels = columns.spread(column).levels();
        operands.add(Operand.of(column));
        IntStream.range(0, levels.length)
            .forEach(i -> operands.add(Operand.of(column).around(levels[i])));
      }
    }
    auditions.clear();
    addRoughly(
        auditions,
        term.features().getFirst().seesTime() ? sketch : rough,
        variations.extended(term, gates, operands));
    List<Term> likely = auditions.mostPromising(probe, allowed, RETRIED);
    auditions.clear();
    auditions.addAll(answers, likely);
    List<Term> best = auditions.mostPromisingApart(probe, allowed, count);
    shortlist.addAll(answers, best);
    return best;
  }
}
