package dev.preflab.preferences.explanations;

import dev.preflab.core.Sampling;
import dev.preflab.core.Seeds;
import dev.preflab.preferences.formula.Factor;
import dev.preflab.preferences.formula.Feature;
import dev.preflab.preferences.formula.Operand;
import dev.preflab.preferences.formula.Product;
import dev.preflab.preferences.formula.Quantity;
import dev.preflab.preferences.formula.Quantity.Norm;
import dev.preflab.preferences.formula.Shape;
import dev.preflab.preferences.formula.StepTable;
import dev.preflab.preferences.formula.Timing;
import dev.preflab.preferences.formula.Unit;
import dev.preflab.rl.VideoColumns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The terms that a search starts from: those of each column, of groups and of distances, and the
 * free forms.
 */
final class Vocabulary {
  /** Wider data gets fewer terms for each column. */
  static final int FEW_COLUMNS = 160;

  private static final int LONGEST_RUN = 32;
  private static final int CURVE_PIECES = 10;
  private static final int UNITS = 48;

  private final Answers answers;
  private final Columns columns;
  private final Shapes shapes;
  private final boolean differences;
  private final IntPredicate ruled;
  private final Map<List<Object>, Term> networks = new HashMap<>();

  Vocabulary(
      Answers answers, Columns columns, Shapes shapes, boolean differences, IntPredicate ruled) {
    this.ruled = ruled;
    this.answers = answers;
    this.columns = columns;
    this.shapes = shapes;
    this.differences = differences;
  }

  static Quantity plain(int column) {
    return Quantity.of(Norm.SUM, Operand.of(column));
  }

  private static Term each(Factor... factors) {
    return Term.of(Product.of(factors), Timing.EACH);
  }

  private boolean isWide() {
    return columns.count() > FEW_COLUMNS;
  }

  /** Returns enough of a column's terms for one of them to show that it matters. */
  List<Term> ofColumn(int column) {
    Quantity value = plain(column);
    Spread spread = columns.spread(column);
    List<Term> terms = new ArrayList<>(shapes.timed(Product.of(Factor.plain(value))));
    if (shapes.seesTime()) {
      terms.add(
          each(Factor.plain(value.with(Norm.SQUARES).changing(true).wrapping(spread.period()))));
    }
    if (spread.isBinary()) {
      return terms;
    }
    terms.add(
        each(Factor.plain(Quantity.of(Norm.SQUARES, Operand.of(column).around(spread.mean())))));
    if (isWide()) {
      return terms;
    }
    shapes
        .thresholds(value, 0.05, 0.25, 0.5, 0.75, 0.95)
        .forEach(
            step ->
                terms.addAll(
                    shapes.timed(Product.of(step)).stream()
                        .filter(term -> term.timing() != Timing.LOWEST && !term.product().change())
                        .toList()));
    shapes.setPoints(value).stream()
        .filter(factor -> factor.shape().isCondition())
        .forEach(near -> terms.add(each(near)));
    if (spread.spansZero()) {
      terms.addAll(shapes.timed(Product.of(Factor.plain(value.with(Norm.ABS)))));
    }
    if (shapes.seesTime()) {
      terms.addAll(
          shapes.timed(
              Product.of(
                  Factor.plain(value.with(Norm.ABS).changing(true).wrapping(spread.period())))));
    }
    if (spread.period() > 0) {
      shapes.setPoints(value.wrapping(spread.period())).stream()
          .filter(factor -> factor.quantity().norm() == Norm.ABS)
          .forEach(gap -> terms.addAll(shapes.timed(Product.of(gap))));
    }
    return terms;
  }

  /** Returns the sizes of known groups and of runs of neighbours, and those of their changes. */
  List<Term> ofGroups() {
    List<Term> terms = new ArrayList<>();
    for (List<Integer> group : columns.groups()) {
      for (Norm norm : List.of(Norm.SQUARES, Norm.ABS, Norm.LENGTH, Norm.SUM)) {
        Quantity size = group(norm, group);
        terms.addAll(shapes.timed(Product.of(Factor.plain(size))));
        if (shapes.seesTime() && norm != Norm.SUM) {
          terms.addAll(shapes.timed(Product.of(Factor.plain(size.changing(true)))));
        }
      }
    }
    for (int first : columns.varying()) {
      for (int count = 2; count <= (isWide() ? 3 : LONGEST_RUN); count++) {
        List<Integer> run = columns.run(first, count).orElse(null);
        if (run == null) {
          break;
        }
        Quantity squares = group(Norm.SQUARES, run);
        terms.add(each(Factor.plain(squares)));
        if (shapes.seesTime()) {
          terms.add(each(Factor.plain(squares.changing(true))));
        }
        if (count <= 3 && !isWide()) {
          terms.addAll(shapes.timed(Product.of(Factor.plain(squares.with(Norm.LENGTH)))));
        }
      }
    }
    return terms;
  }

  private static Quantity group(Norm norm, List<Integer> members) {
    return Quantity.of(norm, members.stream().map(Operand::of).toList());
  }

  /** Returns the distances between points of two or three coordinates: neighbours, or namesakes. */
  List<Term> ofDistances(RandomGenerator random, int most) {
    Set<List<Integer>> points = new LinkedHashSet<>(columns.groups());
    points.removeIf(group -> group.size() > 3);
    for (int first : isWide() ? new int[0] : columns.varying()) {
      IntStream.of(2, 3).forEach(count -> columns.run(first, count).ifPresent(points::add));
    }
    List<List<Integer>> all = Sampling.atMost(4 * FEW_COLUMNS, List.copyOf(points), random);
    List<Quantity> distances = new ArrayList<>();
    for (List<Integer> one : all) {
      for (List<Integer> other : all) {
        if (one.size() == other.size()
            && one.getFirst() < other.getFirst()
            && Collections.disjoint(one, other)) {
          List<Operand> gaps =
              IntStream.range(0, one.size())
                  .boxed()
                  .flatMap(i -> difference(one.get(i), other.get(i)).stream())
                  .toList();
          if (gaps.size() == one.size()) {
            distances.add(Quantity.of(Norm.LENGTH, gaps));
          }
        }
      }
    }
    List<Term> terms = new ArrayList<>();
    for (Quantity distance : Sampling.atMost(most, distances, random)) {
      Spread first = columns.spread(distance.operands().getFirst().column());
      var product =
          Product.of(
              shapes.isDiscrete(distance)
                  ? new Factor(distance.with(Norm.ABS), Shape.RAMP, 2 * first.unit(), 0)
                  : Factor.plain(distance));
      terms.add(Term.of(product, Timing.EACH));
      if (shapes.seesTime()) {
        terms.add(Term.of(product, Timing.END));
      }
    }
    return terms;
  }

  /** Returns one column less a later one, if they may be in the same units. */
  Optional<Operand> difference(int one, int other) {
    return differences && columns.spread(one).isComparableTo(columns.spread(other))
        ? Optional.of(new Operand(Math.min(one, other), Math.max(one, other), 0))
        : Optional.empty();
  }

  /** Returns the terms of two columns: their product, and how near they are to each other. */
  List<Term> ofPair(int one, int other) {
    List<Term> terms =
        new ArrayList<>(
            List.of(
                each(
                    new Factor(plain(one), Shape.PLAIN, columns.spread(one).mean()),
                    new Factor(plain(other), Shape.PLAIN, columns.spread(other).mean()))));
    difference(one, other)
        .ifPresent(
            operand -> {
              Spread first = columns.spread(one);
              Quantity gap =
                  Quantity.of(Norm.ABS, operand)
                      .wrapping(
                          first.period() == columns.spread(other).period() ? first.period() : 0);
              terms.addAll(shapes.timed(Product.of(Factor.plain(gap))));
              float unit =
                  shapes.isDiscrete(gap)
                      ? Math.min(first.unit(), columns.spread(other).unit())
                      : Math.max(first.unit(), columns.spread(other).unit());
              terms.addAll(
                  List.of(
                      each(new Factor(gap, Shape.BELOW, unit / 2)),
                      each(new Factor(gap, Shape.RAMP, 2 * unit, 0))));
            });
    return terms;
  }

  /** Returns a free curve in a quantity. */
  Optional<Term> curve(Quantity quantity) {
    Spread spread = shapes.spread(quantity);
    double[] knots =
        (spread.isDiscrete()
                ? IntStream.range(0, spread.levels().length).mapToDouble(i -> spread.levels()[i])
                : IntStream.rangeClosed(0, CURVE_PIECES)
                    .mapToDouble(i -> spread.knot((double) i / CURVE_PIECES)))
            .distinct()
            .toArray();
    List<Feature> ramps =
        IntStream.range(1, knots.length)
            .mapToObj(i -> new Factor(quantity, Shape.RAMP, (float) knots[i - 1], (float) knots[i]))
            .filter(Shapes::isSound)
            .map(ramp -> Feature.each(Product.of(ramp)))
            .toList();
    return ramps.size() < 3 ? Optional.empty() : Optional.of(new Term(Term.Form.CURVE, ramps));
  }

  /** Returns a weight on every column that is not banned. */
  Optional<Term> dense(BitSet banned, Timing timing, boolean change) {
    List<Feature> lines =
        IntStream.of(columns.varying())
            .filter(column -> !banned.get(column) && !ruled.test(column))
            .mapToObj(
                column ->
                    new Feature(Product.of(Factor.plain(plain(column))).changing(change), timing))
            .toList();
    return lines.size() < 2 ? Optional.empty() : Optional.of(new Term(Term.Form.DENSE, lines));
  }

  /** Returns a weight on every column's highest and on its lowest. */
  Optional<Term> extremes(BitSet banned) {
    return dense(banned, Timing.HIGHEST, false)
        .map(
            high ->
                new Term(
                    Term.Form.DENSE,
                    Stream.concat(
                            high.features().stream(),
                            high.features().stream()
                                .map(feature -> new Feature(feature.signal(), Timing.LOWEST)))
                        .toList()));
  }

  /**
   * Returns each camera's frames, as they are, as they change and at the end, unless they are
   * banned.
   */
  List<Term> video(BitSet banned) {
    List<Term> terms = new ArrayList<>();
    for (VideoColumns.Block block : columns.video()) {
      if (block.columns().noneMatch(banned::get)) {
        BiFunction<Timing, Boolean, Term> seen =
            (timing, change) ->
                new Term(
                    Term.Form.VIDEO,
                    block
                        .columns()
                        .mapToObj(
                            column ->
                                new Feature(
                                    Product.of(Factor.plain(plain(column))).changing(change),
                                    timing))
                        .toList());
        terms.add(seen.apply(Timing.EACH, false));
        if (shapes.seesTime()) {
          terms.addAll(List.of(seen.apply(Timing.EACH, true), seen.apply(Timing.END, false)));
        }
      }
    }
    return terms;
  }

  /**
   * Returns a radial-basis network on some columns, and on their changes if asked. Its units lie on
   * compared steps.
   */
  Term network(List<Integer> inputs, boolean changes) {
    return networks.computeIfAbsent(List.of(inputs, changes), _ -> newNetwork(inputs, changes));
  }

  private Term newNetwork(List<Integer> inputs, boolean changes) {
    List<Quantity> seen =
        Stream.concat(
                inputs.stream().map(Vocabulary::plain),
                inputs.stream().filter(_ -> changes).map(column -> plain(column).changing(true)))
            .toList();
    float[] deviations = new float[seen.size()];
    StepTable table = answers.table();
    RandomGenerator random = new Seeds(0).random();
    int[] rows = random.ints(8 * UNITS, 0, table.clips()).toArray();
    Arrays.setAll(rows, i -> random.nextInt(table.start(rows[i]), table.end(rows[i])));
    float[][] points = new float[rows.length][seen.size()];
    for (int i = 0; i < seen.size(); i++) {
      deviations[i] =
          shapes.spread(seen.get(i)).varies() ? shapes.spread(seen.get(i)).deviation() : 1;
      float[] values = answers.values(Product.of(Factor.plain(seen.get(i))));
      for (int point = 0; point < rows.length; point++) {
        points[point][i] = values[rows[point]];
      }
    }

    // Each unit goes to the step that is farthest from those before, and reaches as far as the last
    // gap.
    double[] gaps = new double[points.length];
    Arrays.fill(gaps, Double.POSITIVE_INFINITY);
    List<float[]> centres = new ArrayList<>();
    int farthest = 0;
    while (centres.size() < UNITS && gaps[farthest] > 0) {
      float[] centre = points[farthest];
      centres.add(centre);
      farthest = 0;
      for (int point = 0; point < gaps.length; point++) {
        double gap = 0;
        for (int i = 0; i < centre.length; i++) {
          double apart = (points[point][i] - centre[i]) / deviations[i];
          gap += apart * apart;
        }
        gaps[point] = Math.min(gaps[point], gap);
        farthest = gaps[point] > gaps[farthest] ? point : farthest;
      }
    }
    double reach = 1.5 * Math.sqrt(Math.max(gaps[farthest], 0.1));
    float[] slopes = new float[seen.size()];
    IntStream.range(0, slopes.length)
        .forEach(i -> slopes[i] = (float) (1 / (reach * deviations[i])));
    int[] read = inputs.stream().mapToInt(column -> column).toArray();
    return new Term(
        Term.Form.NETWORK,
        centres.stream().map(centre -> Feature.each(new Unit(read, centre, slopes))).toList());
  }
}
