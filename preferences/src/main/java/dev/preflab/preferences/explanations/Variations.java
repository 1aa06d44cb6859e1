package dev.preflab.preferences.explanations;

import dev.preflab.preferences.formula.Factor;
import dev.preflab.preferences.formula.Operand;
import dev.preflab.preferences.formula.Product;
import dev.preflab.preferences.formula.Quantity;
import dev.preflab.preferences.formula.Quantity.Norm;
import dev.preflab.preferences.formula.Shape;
import dev.preflab.preferences.formula.Timing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The terms that are one change away from another. */
record Variations(Columns columns, Shapes shapes) {
  private static final int MOST_FACTORS = 3;

  /** A number moves by these shares of its quantity's deviation. */
  private static final float[] NUDGES = {-0.6f, -0.2f, -0.06f, -0.02f, 0.02f, 0.06f, 0.2f, 0.6f};

  /** Returns a term with one number moved. */
  List<Term> nudged(Term term) {
    return replacing(term, this::nudged);
  }

  /**
   * Returns a term with another timing or shape, with a factor less, or with a slightly different
   * group.
   */
  List<Term> reshaped(Term term) {
    Product product = term.product();
    if (product.factors().isEmpty()) {
      return List.of();
    }
    List<Term> terms = new ArrayList<>(shapes.timed(product.changing(false)));
    terms.addAll(
        replacing(
            term,
            factor ->
                regrouped(factor.quantity()).stream()
                    .map(other -> carried(factor, other))
                    .toList()));
    if (product.factors().size() > 1) {
      terms.addAll(
          replacing(
              term,
              factor ->
                  Stream.concat(
                          shapes.gates(rootOf(factor.quantity())).stream(), alike(factor).stream())
                      .toList()));
      product
          .factors()
          .forEach(
              dropped ->
                  terms.add(
                      with(
                          term,
                          product.factors().stream()
                              .filter(factor -> !factor.equals(dropped))
                              .toList())));
    } else {
      terms.addAll(replacing(term, this::alike));
    }
    terms.removeIf(other -> !isSound(other));
    return terms;
  }

  /**
   * Returns a term multiplied by each of these gates, or with each of these operands in its group.
   */
  List<Term> extended(Term term, List<Factor> gates, List<Operand> operands) {
    List<Factor> factors = term.product().factors();
    if (factors.isEmpty()) {
      return List.of();
    }
    List<Term> terms = new ArrayList<>();
    // A gate that holds where the first factor is at its least is another term than one that holds
    // at its mean.
    List<List<Factor>> bases =
        factors.size() == 1
            ? complements(factors.getFirst()).stream().map(List::of).toList()
            : List.of(factors);
    for (List<Factor> base : factors.size() < MOST_FACTORS ? bases : List.<List<Factor>>of()) {
      for (Factor gate : gates) {
        if (gate.quantity().columns().noneMatch(term.columns()::get)) {
          terms.add(with(term, Stream.concat(base.stream(), Stream.of(gate)).toList()));
        }
      }
    }
    terms.addAll(
        replacing(
            term,
            factor -> {
              Quantity own = factor.quantity();
              return own.norm() == Norm.SUM
                  ? List.of()
                  : operands.stream()
                      .filter(operand -> operand.columns().noneMatch(term.columns()::get))
                      .map(operand -> grown(own, own.change() ? operand.around(0) : operand))
                      .map(
                          other ->
                              shapes.isDiscrete(other)
                                  ? factor.with(other)
                                  : carried(factor, other))
                      .toList();
            }));
    terms.removeIf(other -> !isSound(other));
    return terms;
  }

  private Quantity grown(Quantity own, Operand operand) {
    Quantity longer = own.with(sorted(Stream.concat(own.operands().stream(), Stream.of(operand))));
    return own.operands().size() == 1 && own.norm() == Norm.ABS && !shapes.isDiscrete(longer)
        ? longer.with(Norm.LENGTH)
        : longer;
  }

  /** Returns factors that are the same alone, but not in a product. */
  List<Factor> complements(Factor factor) {
    Quantity quantity = factor.quantity();
    return switch (factor.shape()) {
      case PLAIN -> {
        Spread spread = shapes.spread(quantity);
        yield shapes.isDiscrete(quantity)
            ? List.of(factor)
            : List.of(
                factor,
                quantity.norm() == Norm.SUM
                    ? new Factor(quantity, Shape.RAMP, spread.quantile(0.1), spread.quantile(0.9))
                    : new Factor(quantity, Shape.FADE, spread.quantile(0.6)));
      }
      case ABOVE, BELOW ->
          List.of(
              new Factor(quantity, Shape.ABOVE, factor.at()),
              new Factor(quantity, Shape.BELOW, factor.at()));
      case RAMP -> List.of(factor, new Factor(quantity, Shape.RAMP, factor.to(), factor.at()));
      default -> List.of(factor);
    };
  }

  /** Returns the quantity from whose shapes a factor's own was drawn. */
  static Quantity rootOf(Quantity quantity) {
    return quantity.operands().size() > 1
        ? quantity
        : quantity.with(List.of(quantity.operands().getFirst().around(0))).with(Norm.SUM);
  }

  private List<Factor> nudged(Factor factor) {
    Quantity quantity = factor.quantity();
    List<Factor> factors = new ArrayList<>();
    if (shapes.isDiscrete(quantity)) {
      return factors;
    }
    float unit =
        factor.shape() == Shape.RAMP
            ? Math.min(shapes.spread(quantity).deviation(), 2 * Math.abs(factor.to() - factor.at()))
            : shapes.spread(quantity).deviation();
    for (float nudge : NUDGES) {
      float step =
          nudge
              * (quantity.norm() == Norm.SUM || factor.shape() == Shape.PLAIN
                  ? unit
                  : Math.min(unit, 2 * Math.max(factor.at(), factor.to())));
      switch (factor.shape()) {
        case FADE ->
            factors.add(
                new Factor(quantity, Shape.FADE, factor.at() * (float) Math.exp(2 * nudge)));
        case RAMP ->
            factors.addAll(
                List.of(
                    new Factor(quantity, Shape.RAMP, factor.at() + step, factor.to()),
                    new Factor(quantity, Shape.RAMP, factor.at(), factor.to() + step),
                    new Factor(quantity, Shape.RAMP, factor.at() + step, factor.to() + step)));
        case PLAIN -> {
          if (factor.at() != 0) {
            factors.add(new Factor(quantity, Shape.PLAIN, factor.at() + step));
          }
        }
        default -> factors.add(new Factor(quantity, factor.shape(), factor.at() + step));
      }
      for (Operand operand : hasSetPoint(quantity) ? quantity.operands() : List.<Operand>of()) {
        // A set point of zero is free, so it is left only for one that is clearly another.
        if (operand.centre() != 0 || Math.abs(nudge) > 0.1) {
          float moved =
              operand.centre()
                  + nudge * shapes.spread(Quantity.of(Norm.SUM, operand.around(0))).deviation();
          factors.add(factor.with(swapped(quantity, operand, operand.around(moved))));
        }
      }
    }
    return factors;
  }

  private static boolean hasSetPoint(Quantity quantity) {
    return quantity.norm() != Norm.SUM && !quantity.change() && quantity.operands().size() <= 3;
  }

  private static Quantity swapped(Quantity quantity, Operand out, Operand in) {
    return quantity.with(
        quantity.operands().stream().map(operand -> operand.equals(out) ? in : operand).toList());
  }

  /** Returns other shapes that bend at about the same place. */
  private List<Factor> alike(Factor factor) {
    Quantity quantity = factor.quantity();
    float unit = shapes.spread(quantity).unit();
    List<Factor> factors = new ArrayList<>(List.of(Factor.plain(quantity)));
    if (quantity.norm() != Norm.SUM) {
      factors.addAll(shapes.factors(quantity));
    }
    if (factor.shape() != Shape.PLAIN && !shapes.isDiscrete(quantity)) {
      float at = factor.shape() == Shape.RAMP ? (factor.at() + factor.to()) / 2 : factor.at();
      Stream.of(Shape.ABOVE, Shape.BELOW, Shape.EXCESS, Shape.SHORTFALL, Shape.FADE)
          .forEach(shape -> factors.add(new Factor(quantity, shape, at)));
      Stream.of(-1.5f, -0.5f, 0.5f, 1.5f)
          .forEach(
              reach ->
                  factors.add(
                      new Factor(quantity, Shape.RAMP, at - reach * unit, at + reach * unit)));
    }
    return factors;
  }

  /** Returns the quantities that add up in another way, or have a member more or less. */
  private List<Quantity> regrouped(Quantity quantity) {
    List<Quantity> others = new ArrayList<>();
    List<Operand> operands = quantity.operands();
    if (quantity.norm() == Norm.SUM && operands.size() == 1) {
      return others;
    }
    Stream.of(Norm.ABS, Norm.SQUARES, Norm.LENGTH).map(quantity::with).forEach(others::add);
    if (shapes.seesTime()) {
      others.add(quantity.changing(!quantity.change()));
    }
    if (operands.size() == 1) {
      others.add(
          quantity.wrapping(
              quantity.period() > 0 || shapes.spread(rootOf(quantity)).range() < Math.PI
                  ? 0
                  : (float) (2 * Math.PI)));
    }
    if (hasSetPoint(quantity)) {
      operands.forEach(operand -> others.add(swapped(quantity, operand, operand.around(0))));
      others.add(
          quantity.with(
              operands.stream()
                  .map(
                      operand ->
                          operand.around(
                              shapes.isDiscrete(quantity)
                                  ? operand.centre()
                                  : shapes.spread(Quantity.of(Norm.SUM, operand.around(0))).mean()))
                  .toList()));
    }
    for (int side : new int[] {-1, 1}) {
      Operand edge = side < 0 ? operands.getFirst() : operands.getLast();
      var next =
          new Operand(
              edge.column() + side,
              edge.minus() == Operand.NONE ? Operand.NONE : edge.minus() + side,
              0);
      if ((next.minus() == Operand.NONE) == (edge.minus() == Operand.NONE)
          && next.columns()
              .allMatch(
                  column ->
                      columns.varies(column)
                          && quantity.columns().noneMatch(own -> own == column))) {
        others.add(grown(quantity, next));
      }
    }
    for (Operand dropped :
        operands.size() == 1
            ? List.<Operand>of()
            : operands.size() > 8 ? List.of(operands.getFirst(), operands.getLast()) : operands) {
      others.add(
          quantity.with(operands.stream().filter(operand -> !operand.equals(dropped)).toList()));
    }
    for (List<Integer> group : columns.groups()) {
      if (operands.getFirst().minus() == Operand.NONE
          && operands.stream().filter(operand -> group.contains(operand.column())).count() * 2
              > operands.size()) {
        others.add(quantity.with(group.stream().map(Operand::of).toList()));
      }
    }
    return others;
  }

  /** Returns a factor of another quantity, whose numbers keep their places in its distribution. */
  private Factor carried(Factor factor, Quantity other) {
    if ((factor.shape() == Shape.PLAIN && factor.at() == 0) || shapes.isDiscrete(other)) {
      return factor.with(other);
    }
    Spread from = shapes.spread(factor.quantity());
    Spread to = shapes.spread(other);
    return new Factor(
        other,
        factor.shape(),
        to.quantile(from.shareBelow(factor.at())),
        factor.shape() == Shape.RAMP ? to.quantile(from.shareBelow(factor.to())) : 0);
  }

  private static List<Operand> sorted(Stream<Operand> operands) {
    return operands.sorted(Comparator.comparingInt(Operand::column)).toList();
  }

  private static List<Term> replacing(Term term, Function<Factor, List<Factor>> others) {
    List<Factor> factors = term.product().factors();
    List<Term> terms = new ArrayList<>();
    for (int i = 0; i < factors.size(); i++) {
      for (Factor other : others.apply(factors.get(i))) {
        List<Factor> changed = new ArrayList<>(factors);
        changed.set(i, other);
        terms.add(with(term, changed));
      }
    }
    terms.removeIf(other -> !isSound(other));
    return terms;
  }

  private static Term with(Term term, List<Factor> factors) {
    List<Factor> ordered =
        factors.size() == 1
            ? List.of(
                factors.getFirst().shape() == Shape.PLAIN
                    ? Factor.plain(factors.getFirst().quantity())
                    : factors.getFirst())
            : factors.stream()
                .sorted(
                    Comparator.comparingInt(
                        factor -> factor.quantity().operands().getFirst().column()))
                .toList();
    return Term.of(new Product(ordered, term.product().change()), term.timing());
  }

  private static boolean isSound(Term term) {
    Product product = term.product();
    return product.factors().stream()
            .allMatch(
                factor ->
                    Shapes.isSound(factor)
                        && (term.timing() != Timing.TERMINATION || factor.shape().isCondition()))
        && !(product.change() && product.hasChangingFactor());
  }
}
