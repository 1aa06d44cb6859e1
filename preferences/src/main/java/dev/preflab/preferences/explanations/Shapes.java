package dev.preflab.preferences.explanations;

import dev.preflab.preferences.formula.Factor;
import dev.preflab.preferences.formula.Feature;
import dev.preflab.preferences.formula.Operand;
import dev.preflab.preferences.formula.Product;
import dev.preflab.preferences.formula.Quantity;
import dev.preflab.preferences.formula.Quantity.Norm;
import dev.preflab.preferences.formula.Shape;
import dev.preflab.preferences.formula.StepTable;
import dev.preflab.preferences.formula.Timing;
import dev.preflab.rl.Episode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The shapes and the timings that suit a quantity, given how it is spread in the compared clips.
 */
final class Shapes {
  private static final int SAMPLED_STEPS = 400;

  private final Answers answers;
  private final Columns columns;
  private final Map<Quantity, Spread> spreads = new HashMap<>();
  private final List<Timing> timings = new ArrayList<>(List.of(Timing.EACH));
  private final boolean terminates;

  Shapes(Answers answers, Columns columns) {
    this.answers = answers;
    this.columns = columns;
    boolean whole = answers.areWhole();
    if (answers.clips().stream().anyMatch(clip -> clip.length() > 1)) {
      timings.addAll(List.of(Timing.END, Timing.HIGHEST, Timing.LOWEST));
    }
    if (whole && answers.lengthsDiffer()) {
      timings.add(Timing.AVERAGE);
    }
    // Of whole episodes, the length and the last step say how they ended.
    terminates =
        !whole
            && answers.clips().stream().anyMatch(clip -> clip.ending() == Episode.End.TERMINATED);
  }

  boolean seesTime() {
    return timings.size() > 1;
  }

  boolean terminates() {
    return terminates;
  }

  Spread spread(Quantity quantity) {
    Operand first = quantity.operands().getFirst();
    if (quantity.equals(Quantity.of(Norm.SUM, Operand.of(first.column())))) {
      return columns.spread(first.column());
    }
    return spreads.computeIfAbsent(
        quantity,
        _ -> {
          float[] values = answers.values(Product.of(Factor.plain(quantity)));
          StepTable table = answers.table();
          float[] sample = new float[SAMPLED_STEPS];
          for (int i = 0; i < sample.length; i++) {
            int clip = (int) ((long) i * table.clips() / sample.length);
            sample[i] =
                values[
                    table.start(clip) + (int) (i * 7919L % (table.end(clip) - table.start(clip)))];
          }
          return Spread.of(sample);
        });
  }

  /**
   * Says whether a quantity takes few values because its columns do, and not by the luck of a
   * sample.
   */
  boolean isDiscrete(Quantity quantity) {
    return quantity.columns().allMatch(column -> columns.spread(column).isDiscrete());
  }

  /** Returns a product under every timing that the answers can tell apart. */
  List<Term> timed(Product product) {
    List<Term> terms = new ArrayList<>();
    timings.forEach(timing -> terms.add(Term.of(product, timing)));
    if (terminates && product.factors().stream().allMatch(factor -> factor.shape().isCondition())) {
      terms.add(Term.of(product, Timing.TERMINATION));
    }
    if (seesTime() && !product.hasChangingFactor()) {
      terms.add(Term.of(product.changing(true), Timing.EACH));
    }
    return terms;
  }

  /** Returns the terms of a quantity in all its shapes. */
  List<Term> family(Quantity quantity) {
    List<Term> terms = new ArrayList<>(timed(Product.of(Factor.plain(quantity))));
    for (Factor factor : factors(quantity)) {
      timed(Product.of(factor)).stream()
          .filter(term -> term.timing() != Timing.LOWEST || factor.shape() == Shape.PLAIN)
          .forEach(terms::add);
    }
    if (seesTime() && !isDiscrete(quantity)) {
      // A limit that is seldom crossed lies among the clips' extremes, far out among the steps.
      for (Timing timing : List.of(Timing.HIGHEST, Timing.LOWEST)) {
        Spread extremes =
            Spread.of(answers.pooled(new Feature(Product.of(Factor.plain(quantity)), timing)));
        for (double share : new double[] {0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9}) {
          var crossed =
              Product.of(
                  new Factor(
                      quantity,
                      timing == Timing.HIGHEST ? Shape.ABOVE : Shape.BELOW,
                      extremes.quantile(share)));
          terms.addAll(List.of(Term.of(crossed, Timing.HIGHEST), Term.of(crossed, Timing.EACH)));
        }
      }
    }
    return terms;
  }

  /** Returns a quantity in each shape but the plain one. */
  List<Factor> factors(Quantity quantity) {
    Spread spread = spread(quantity);
    if (!spread.varies()
        || (spread.isBinary() && isDiscrete(quantity) && quantity.norm() == Norm.SUM)) {
      return List.of();
    }
    List<Factor> factors =
        new ArrayList<>(
            thresholds(quantity, 0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.97));
    boolean signed = quantity.norm() == Norm.SUM;
    if (signed && quantity.operands().size() == 1) {
      factors.addAll(setPoints(quantity));
    }
    if (isDiscrete(quantity)) {
      IntStream.of(2, 3, 4, 6, 9)
          .filter(_ -> !signed)
          .forEach(
              radius -> factors.add(new Factor(quantity, Shape.RAMP, radius * spread.unit(), 0)));
      return factors;
    }
    for (double share : new double[] {0.25, 0.5, 0.75}) {
      factors.add(new Factor(quantity, Shape.EXCESS, spread.knot(share)));
      factors.add(new Factor(quantity, Shape.SHORTFALL, spread.knot(share)));
      factors.add(
          new Factor(quantity, Shape.RAMP, spread.knot(share - 0.2), spread.knot(share + 0.2)));
      if (!signed) {
        factors.add(new Factor(quantity, Shape.FADE, spread.quantile(share - 0.1)));
        factors.add(new Factor(quantity, Shape.AWAY, spread.knot(share)));
      }
    }
    factors.removeIf(factor -> !isSound(factor));
    return factors;
  }

  static boolean isSound(Factor factor) {
    return switch (factor.shape()) {
      case FADE -> factor.at() > 1e-30 && factor.quantity().norm() != Norm.SUM;
      case RAMP -> Math.abs(factor.to() - factor.at()) > 1e-30;
      default -> true;
    };
  }

  /** Returns steps at these shares, or between all levels. Each holds on its rarer side. */
  List<Factor> thresholds(Quantity quantity, double... shares) {
    Spread spread = spread(quantity);
    float[] levels = spread.levels();
    DoubleStream places =
        isDiscrete(quantity) && spread.isDiscrete()
            ? IntStream.range(1, levels.length).mapToDouble(i -> (levels[i - 1] + levels[i]) / 2)
            : DoubleStream.of(shares).map(spread::knot);
    return places
        .mapToObj(
            at ->
                new Factor(
                    quantity, at < spread.quantile(0.5) ? Shape.BELOW : Shape.ABOVE, (float) at))
        .toList();
  }

  /** Returns the ways of being near a value, for each of several values of one operand. */
  List<Factor> setPoints(Quantity signed) {
    Spread spread = spread(signed);
    Operand operand = signed.operands().getFirst();
    List<Factor> factors = new ArrayList<>();
    DoubleStream centres =
        signed.change() || operand.minus() != Operand.NONE
            ? DoubleStream.of(0)
            : isDiscrete(signed)
                ? IntStream.range(0, spread.levels().length).mapToDouble(i -> spread.levels()[i])
                : DoubleStream.concat(
                    DoubleStream.of(0.06, 0.28, 0.5, 0.72, 0.94).map(spread::knot),
                    DoubleStream.of(0).filter(_ -> spread.quantile(0) < spread.deviation()));
    centres.forEach(
        centre -> {
          Quantity gap = signed.with(List.of(operand.around((float) centre))).with(Norm.ABS);
          factors.addAll(List.of(Factor.plain(gap), Factor.plain(gap.with(Norm.SQUARES))));
          factors.add(
              isDiscrete(signed)
                  ? new Factor(gap, Shape.BELOW, spread.unit() / 2)
                  : new Factor(
                      gap.with(Norm.SQUARES),
                      Shape.FADE,
                      spread.deviation() * spread.deviation() / 2));
        });
    factors.removeIf(factor -> !isSound(factor));
    return factors;
  }

  /** Returns what a quantity could multiply another term by. */
  List<Factor> gates(Quantity quantity) {
    Spread spread = spread(quantity);
    boolean signed = quantity.norm() == Norm.SUM;
    List<Factor> gates = new ArrayList<>();
    if (isDiscrete(quantity)) {
      for (Factor near :
          signed && quantity.operands().size() == 1
              ? setPoints(quantity)
              : thresholds(quantity, 0.2)) {
        if (near.shape().isCondition()) {
          gates.addAll(
              List.of(
                  new Factor(near.quantity(), Shape.BELOW, near.at()),
                  new Factor(near.quantity(), Shape.ABOVE, near.at())));
        }
      }
      return gates;
    }
    float low = spread.quantile(0.15);
    float middle = spread.quantile(0.5);
    float high = spread.quantile(0.85);
    gates.addAll(
        List.of(
            new Factor(quantity, Shape.RAMP, low, high),
            new Factor(quantity, Shape.RAMP, high, low),
            new Factor(quantity, Shape.BELOW, spread.quantile(0.25)),
            new Factor(quantity, Shape.ABOVE, spread.quantile(0.75)),
            new Factor(quantity, Shape.PLAIN, signed ? spread.mean() : 0)));
    gates.add(
        signed && quantity.operands().size() == 1
            ? new Factor(
                quantity
                    .with(
                        List.of(
                            quantity
                                .operands()
                                .getFirst()
                                .around(spread.spansZero() || quantity.change() ? 0 : middle)))
                    .with(Norm.SQUARES),
                Shape.FADE,
                spread.deviation() * spread.deviation())
            : new Factor(quantity, Shape.FADE, middle));
    gates.removeIf(factor -> !isSound(factor));
    return gates;
  }
}
