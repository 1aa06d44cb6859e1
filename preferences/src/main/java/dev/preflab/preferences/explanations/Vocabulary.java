package dev.preflab.preferences.explanations;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The terms that explanations are made of. A term's cost is about the log of the number of terms of
 * its kind, so a pattern picked from many must explain more to be believed.
 */
final class Vocabulary {
  /** The radii, in units, through which a peak widens or narrows. */
  private static final List<Float> RADII = List.of(1f, 2f, 3f, 4f, 6f, 9f, 14f);

  private static final int MAX_ANCHORS = 3;
  private static final int MAX_DENSE = 128;
  private static final int CURVE_PIECES = 10;
  private static final int SURFACE_KNOTS = 6;

  private final List<Column> columns;
  private final Map<Integer, Column> byIndex = new HashMap<>();
  private final double columnCost;
  private final boolean differences;

  Vocabulary(List<Column> columns, boolean differences) {
    this.columns = columns;
    this.differences = differences;
    columns.forEach(column -> byIndex.put(column.index(), column));
    columnCost = Math.log(Math.max(1, columns.size()));
  }

  List<Column> columns() {
    return columns;
  }

  Optional<Column> column(int index) {
    return Optional.ofNullable(byIndex.get(index));
  }

  /** Returns the one-feature terms of a column. */
  List<Term> singles(Column column) {
    List<Term> terms = new ArrayList<>(List.of(new Term(List.of(column.line()), columnCost + 1)));
    if (!column.isBinary()) {
      terms.add(
          new Term(List.of(new Feature.Product(column.line(), column.line())), columnCost + 2));
      ramps(column).forEach(ramp -> terms.add(single(ramp)));
      anchors(column)
          .forEach(
              anchor ->
                  terms.add(
                      single(new Feature.Peak(List.of(anchor), column.isDiscrete() ? 1 : 2))));
    }
    return terms;
  }

  /**
   * Returns the one-feature terms of two columns: their product, and peaks where they are equal.
   */
  List<Term> singles(Column first, Column second) {
    List<Term> terms =
        new ArrayList<>(
            List.of(
                new Term(
                    List.of(new Feature.Product(first.line(), second.line())),
                    2 * columnCost + 1)));
    meeting(first, second)
        .ifPresent(
            anchor ->
                Stream.of(1f, 2f, 6f)
                    .forEach(
                        radius -> terms.add(single(new Feature.Peak(List.of(anchor), radius)))));
    return terms;
  }

  private Term single(Feature.Ramp ramp) {
    return new Term(List.of(ramp), columnCost + 4);
  }

  private static Term single(Feature.Peak peak) {
    return new Term(List.of(peak), 2 + peak.anchors().stream().mapToDouble(Anchor::cost).sum());
  }

  private static List<Feature.Ramp> ramps(Column column) {
    double[] knots =
        column.isDiscrete()
            ? IntStream.range(0, column.levels().length)
                .mapToDouble(i -> column.levels()[i])
                .toArray()
            : IntStream.rangeClosed(0, CURVE_PIECES)
                .mapToDouble(i -> spread(column, i, CURVE_PIECES, 0.002))
                .toArray();
    return IntStream.range(1, knots.length)
        .filter(i -> (float) knots[i] > (float) knots[i - 1])
        .mapToObj(i -> new Feature.Ramp(column.index(), (float) knots[i - 1], (float) knots[i]))
        .toList();
  }

  /**
   * Returns knot i of n, between even steps and even shares, so that neither tails nor the bulk
   * lack knots.
   */
  private static float spread(Column column, int i, int n, double tail) {
    double even =
        column.quantile(tail) + (column.quantile(1 - tail) - column.quantile(tail)) * i / n;
    return (float) (even + column.quantile(tail + (1 - 2 * tail) * i / n)) / 2;
  }

  List<Anchor> anchors(Column column) {
    int count = column.isDiscrete() ? column.levels().length : 5;
    float cost = (float) (columnCost + Math.log(count));
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                new Anchor(
                    Axis.of(column.index()),
                    column.isDiscrete() ? column.levels()[i] : column.quantile((i + 0.5) / count),
                    column.unit(),
                    cost))
        .toList();
  }

  /** Returns the place where two columns are equal, if they may be in the same units. */
  Optional<Anchor> meeting(Column first, Column second) {
    if (!differences || !first.isComparableTo(second)) {
      return Optional.empty();
    }
    float unit =
        first.isDiscrete() && second.isDiscrete()
            ? Math.min(first.unit(), second.unit())
            : (float) Math.hypot(first.deviation(), second.deviation()) / 2;
    return Optional.of(
        new Anchor(
            Axis.difference(first.index(), second.index()), 0, unit, (float) (2 * columnCost - 1)));
  }

  /** Returns a term's near misses: moved, widened, narrowed, or with an anchor less. */
  List<Term> adjustments(Term term) {
    List<Term> terms = new ArrayList<>();
    Feature only = term.features().size() == 1 ? term.features().getFirst() : null;
    if (only instanceof Feature.Ramp(int index, float from, float to) && !isDiscrete(index)) {
      float quarter = (to - from) / 4;
      for (int[] move :
          new int[][] {
            {-2, -2}, {2, 2}, {-1, -1}, {1, 1}, {1, -1}, {0, -2}, {2, 0}, {-2, 2}, {-4, 0}, {0, 4}
          }) {
        if (quarter > 1e-3 * column(index).map(Column::deviation).orElse(Float.MAX_VALUE)
            && quarter > 4 * Math.ulp(to)) {
          terms.add(
              single(new Feature.Ramp(index, from + move[0] * quarter, to + move[1] * quarter)));
        }
      }
    }
    if (only instanceof Feature.Peak(List<Anchor> anchors, float radius)) {
      RADII.forEach(other -> terms.add(single(new Feature.Peak(anchors, other))));
      for (Anchor anchor : anchors) {
        List<Anchor> rest = anchors.stream().filter(other -> !other.equals(anchor)).toList();
        if (!rest.isEmpty()) {
          terms.add(single(new Feature.Peak(rest, radius)));
        }
        if (anchor.axis().secondWeight() == 0 && !isDiscrete(anchor.axis().first())) {
          Stream.of(-1f, -0.25f, 0.25f, 1f)
              .forEach(shift -> terms.add(joined(rest, anchor.shifted(shift), radius)));
        }
      }
    }
    return terms;
  }

  private boolean isDiscrete(int index) {
    return column(index).filter(Column::isDiscrete).isPresent();
  }

  /** Returns the peaks that add one of these anchors to a term's peak. */
  List<Term> extensions(Term term, List<Anchor> others) {
    if (term.features().size() > 1
        || !(term.features().getFirst() instanceof Feature.Peak(List<Anchor> anchors, float radius))
        || anchors.size() == MAX_ANCHORS) {
      return List.of();
    }
    return others.stream()
        .filter(other -> !term.uses(other.axis().first()) && !term.uses(other.axis().second()))
        .flatMap(
            other -> {
              // A wide peak on one axis is often the shadow of a narrow one on two.
              boolean alsoNarrow =
                  anchors.size() == 1 && radius != 2 && other.axis().secondWeight() != 0;
              return (alsoNarrow ? Stream.of(radius, 2f) : Stream.of(radius))
                  .map(each -> joined(anchors, other, each));
            })
        .toList();
  }

  private static Term joined(List<Anchor> anchors, Anchor added, float radius) {
    List<Anchor> all = new ArrayList<>(anchors);
    all.add(added);
    return single(new Feature.Peak(all, radius));
  }

  /** Returns a free curve in one column. */
  Optional<Term> curve(Column column) {
    List<Feature.Ramp> ramps = ramps(column);
    return ramps.size() < 3 ? Optional.empty() : Optional.of(new Term(ramps, columnCost + 2));
  }

  /** Returns a free surface over two continuous columns: a grid of overlapping peaks. */
  Optional<Term> surface(Column first, Column second) {
    if (first.isDiscrete() || second.isDiscrete()) {
      return Optional.empty();
    }
    List<Feature> peaks =
        knots(first).stream()
            .<Feature>flatMap(
                x -> knots(second).stream().map(y -> new Feature.Peak(List.of(x, y), 2)))
            .toList();
    return peaks.isEmpty() ? Optional.empty() : Optional.of(new Term(peaks, 2 * columnCost + 1));
  }

  private static List<Anchor> knots(Column column) {
    float low = column.quantile(0.01);
    float step = (column.quantile(0.99) - low) / (SURFACE_KNOTS - 1);
    return step > 0
        ? IntStream.range(0, SURFACE_KNOTS)
            .mapToObj(i -> new Anchor(Axis.of(column.index()), low + i * step, step, 0))
            .toList()
        : List.of();
  }

  /**
   * Returns a weight on every column. Very wide data gets directions along which its pairs differ.
   */
  Optional<Term> allLines(BitSet banned, Answers answers, RandomGenerator random) {
    List<Feature.Line> lines =
        columns.stream().filter(column -> !banned.get(column.index())).map(Column::line).toList();
    if (lines.size() <= MAX_DENSE) {
      return lines.size() < 2 ? Optional.empty() : Optional.of(new Term(lines, 1));
    }
    List<float[]> leads = lines.stream().map(answers::leads).toList();
    List<Feature> directions = new ArrayList<>();
    while (directions.size() < MAX_DENSE) {
      double[] mix = DoubleStream.generate(random::nextGaussian).limit(answers.count()).toArray();
      double[] weights =
          leads.stream()
              .mapToDouble(
                  lead ->
                      IntStream.range(0, mix.length)
                          .mapToDouble(pair -> mix[pair] * lead[pair])
                          .sum())
              .toArray();
      double length =
          Math.sqrt(DoubleStream.of(weights).map(weight -> weight * weight).sum()) + 1e-30;
      directions.add(
          new Feature.Direction(
              IntStream.range(0, weights.length)
                  .mapToObj(
                      i ->
                          new Feature.Line(
                              lines.get(i).column(),
                              lines.get(i).centre(),
                              (float) (lines.get(i).slope() * weights[i] / length)))
                  .toList()));
    }
    return Optional.of(new Term(directions, 1));
  }
}
