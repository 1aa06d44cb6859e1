package dev.preflab.preferences.explanations;

import dev.preflab.preferences.formula.Factor;
import dev.preflab.preferences.formula.Operand;
import dev.preflab.preferences.formula.Product;
import dev.preflab.preferences.formula.Quantity;
import dev.preflab.preferences.formula.Shape;
import dev.preflab.preferences.formula.Timing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What terms cost, in nats: minus the log of their prior probability. A choice costs about the log
 * of the number of its alternatives, so a product picked from many must explain more to be
 * believed.
 */
final class Prior {
  /** A number that was fitted could have been any of about six. */
  private static final double FITTED_NUMBER = 2.3;

  /** For any shape but the plain one. */
  private static final double EXOTIC = 1;

  /** For each factor of a product after the first. */
  private static final double PRODUCT = 2.5;

  /** For a rater who weighs a clip's end more than its start. */
  private static final double RECENCY = 2.5;

  /** For frames, which nobody can read and no simulator gives, so that the state goes first. */
  private static final double VIDEO = 2;

  /** For a weight on every column in a repair: a reward's fault is seldom in all of them. */
  private static final double REWRITE = 8;

  private static final double PER_TERM = 0.3;

  /** Soft conditions are what products are usually made of. */
  private static final double IN_PRODUCT = -1.5;

  private static final double WRONG_SIGN = 2;

  /** For columns that nothing ties together. */
  private static final double JUNK = 1.5;

  /** For columns that have only a word, a range or a place in common. */
  private static final double ODD_GROUP = 2;

  /** A term's cost apart from its subjects, and the columns that each of its factors is about. */
  private record Price(double form, List<List<Operand>> subjects) {}

  private final Columns columns;
  private final boolean wholeEpisodes;
  private final double column;
  private final boolean repairs;
  private final List<Term> loggedTerms;
  private final GuidedCosts guided;
  private final Map<List<Operand>, Double> subjects = new HashMap<>();
  private final Map<Term, Price> prices = new HashMap<>();

  /** Takes the terms that the data's own reward seems to be made of, if it is under repair. */
  Prior(
      Columns columns,
      boolean wholeEpisodes,
      boolean repairs,
      List<Term> loggedTerms,
      GuidedCosts guided) {
    this.repairs = repairs;
    this.loggedTerms = loggedTerms;
    this.guided = guided;
    this.columns = columns;
    this.wholeEpisodes = wholeEpisodes;
    column = Math.log(Math.max(1, columns.count()));
  }

  /** Returns what a term costs by itself. */
  double of(Term term) {
    Price price = price(term);
    double cost = price.form + guided.of(term);
    for (List<Operand> subject : price.subjects) {
      cost += subject(subject);
    }
    return cost;
  }

  /**
   * Returns what an explanation costs. A subject is cheap the second time, and the terms could have
   * come in any order.
   */
  double of(List<Term> terms, double recency) {
    Set<List<Operand>> named = new HashSet<>();
    double cost = (recency == 0 ? 0 : RECENCY) + guided.of(terms);
    int count = 0;
    for (Term term : terms) {
      if (!term.equals(Term.CONSTANT)) {
        Price price = prices.computeIfAbsent(term, this::price);
        cost += price.form + PER_TERM - Math.log(++count);
        for (List<Operand> subject : price.subjects) {
          cost +=
              named.add(subject)
                  ? subject(subject)
                  : Math.min(subject(subject), 1 + Math.log(terms.size()));
        }
      }
    }
    return cost;
  }

  double ofSign(Term term, double weight) {
    return ofUsualSign(term, weight) + guided.ofSign(term, weight);
  }

  /** People mostly want efforts, errors and distances small, and what fades with them large. */
  private static double ofUsualSign(Term term, double weight) {
    if (term.form() != Term.Form.SINGLE || term.product().factors().size() != 1) {
      return 0;
    }
    Factor factor = term.product().factors().getFirst();
    boolean signed = factor.quantity().norm() == Quantity.Norm.SUM;
    double wanted =
        switch (factor.shape()) {
          case PLAIN -> signed ? 0 : -1;
          case AWAY, EXCESS, SHORTFALL -> -1;
          case FADE -> 1;
          default -> 0;
        };
    return wanted == 0 ? 0 : wanted * weight > 0 ? -0.5 : WRONG_SIGN;
  }

  List<Term> loggedTerms() {
    return loggedTerms;
  }

  boolean rules(int column) {
    return guided.rules(column);
  }

  private Price price(Term term) {
    if (loggedTerms.contains(term)) {
      return new Price(Math.log(loggedTerms.size()), List.of());
    }
    return switch (term.form()) {
      // Other costs are rough, and their many alternatives add up, so this one form gets a head
      // start.
      case DENSE ->
          new Price(
              repairs
                  ? REWRITE
                  : term.timing() == Timing.EACH && !term.product().change() ? -0.5 : 0.5,
              List.of());
      case VIDEO ->
          new Price(VIDEO + timing(term.timing()) + (term.product().change() ? 1 : 0), List.of());
      case NETWORK ->
          new Price(
              3
                  + Math.min(term.columns().cardinality(), 4)
                      * column
                      / (term.columns().cardinality() > 4 ? 4 : 1),
              List.of());
      case CURVE ->
          new Price(
              2 + quantity(term.product().factors().getFirst().quantity()),
              subjectsOf(term.product()));
      case SINGLE -> {
        Product product = term.product();
        double form =
            timing(term.timing())
                + (product.change() ? 1.5 : 0)
                + (product.factors().isEmpty() ? 1 : PRODUCT * (product.factors().size() - 1));
        for (Factor factor : product.factors()) {
          form +=
              quantity(factor.quantity())
                  + shape(factor)
                  + (product.factors().size() > 1
                          && factor.shape().isCondition()
                          && !isExact(factor)
                      ? IN_PRODUCT
                      : 0);
        }
        yield new Price(form, subjectsOf(product));
      }
    };
  }

  private static List<List<Operand>> subjectsOf(Product product) {
    List<List<Operand>> subjects = new ArrayList<>();
    for (Factor factor : product.factors()) {
      List<Operand> operands = new ArrayList<>(factor.quantity().operands());
      operands.replaceAll(operand -> operand.around(0));
      subjects.add(operands);
    }
    return subjects;
  }

  private double timing(Timing timing) {
    return switch (timing) {
      case EACH -> 0;
      case TERMINATION -> 1;
      case END -> wholeEpisodes ? 1 : 2.5;
      case HIGHEST, LOWEST, AVERAGE -> wholeEpisodes ? 1.5 : 3;
    };
  }

  private double quantity(Quantity quantity) {
    boolean group = quantity.operands().size() > 1;
    boolean difference = quantity.operands().getFirst().minus() != Operand.NONE;
    double cost =
        switch (quantity.norm()) {
          case SUM -> group ? 2 : 0;
          case SQUARES -> group && !difference ? 0 : 1;
          case LENGTH -> difference ? 0 : 1;
          case ABS -> difference && !group ? 0 : 1;
        };
    for (Operand operand : quantity.operands()) {
      Spread spread = columns.spread(operand.column());
      cost +=
          operand.centre() == 0
              ? 0
              : spread.isDiscrete() ? Math.log(spread.levels().length) : FITTED_NUMBER - 0.5;
    }
    cost +=
        quantity.operands().stream()
                .anyMatch(
                    operand ->
                        operand.centre() != 0 && !columns.spread(operand.column()).isDiscrete())
            ? (group ? 1.5 : 0.5)
            : 0;
    Operand first = quantity.operands().getFirst();
    // The size of a column that keeps its sign is the column itself, in more words.
    boolean idle =
        quantity.equals(Quantity.of(Quantity.Norm.ABS, Operand.of(first.column())))
            && !columns.spread(first.column()).spansZero()
            && !columns.spread(first.column()).isDiscrete();
    return cost
        + (idle ? 4 : 0)
        + (quantity.change() ? (group ? 0.5 : 1.5) : 0)
        + (quantity.period() > 0
                && columns.spread(quantity.operands().getFirst().column()).period() == 0
            ? 2
            : 0);
  }

  private boolean isExact(Factor factor) {
    return factor.quantity().norm() == Quantity.Norm.ABS
        && factor.quantity().columns().allMatch(read -> columns.spread(read).isDiscrete());
  }

  private double shape(Factor factor) {
    boolean exact = isExact(factor);
    double unusual =
        EXOTIC
            + (factor.quantity().operands().size() > 3
                    || factor.quantity().change()
                    || (factor.quantity().operands().getFirst().centre() != 0
                        && factor.shape() != Shape.FADE)
                ? 1
                : 0);
    return switch (factor.shape()) {
      case PLAIN -> 1;
      case ABOVE, BELOW, FADE -> exact ? 1 : 1 + unusual + FITTED_NUMBER;
      case AWAY, EXCESS, SHORTFALL -> 1.5 + unusual + FITTED_NUMBER;
      case RAMP -> exact ? 2 : 1 + unusual + 1.5 * FITTED_NUMBER;
    };
  }

  private double subject(List<Operand> operands) {
    return subjects.computeIfAbsent(operands, this::newSubject);
  }

  private double newSubject(List<Operand> operands) {
    double apart = 0;
    for (int i = 0; i < operands.size(); i++) {
      apart +=
          (operands.get(i).minus() == Operand.NONE
                  ? column
                  : 2 * column + unlikeness(operands.get(i)))
              - Math.log(i + 1);
    }
    if (operands.size() == 1) {
      return apart;
    }
    List<Integer> own = operands.stream().map(Operand::column).toList();
    List<Integer> subtracted =
        operands.stream()
            .map(Operand::minus)
            .filter(other -> other != Operand.NONE)
            .sorted()
            .toList();
    double together =
        subtracted.isEmpty()
            ? group(own)
            : subtracted.size() == own.size()
                ? group(own)
                    + group(subtracted)
                    - 1
                    + operands.stream().mapToDouble(this::unlikeness).sum()
                : apart + 1;
    return Math.max(1, Math.min(apart + 1 + JUNK + (columns.areNamed() ? 1 : 0), together));
  }

  /** Columns are cheap together where they are neighbours, or nearly a known group. */
  private double group(List<Integer> members) {
    int gaps = members.getLast() - members.getFirst() + 1 - members.size();
    // Where actions are not marked, they mostly come last.
    double start =
        columns.actions().isEmpty() && members.getLast() == columns.varying()[columns.count() - 1]
            ? Math.min(column, 1.5)
            : column;
    double cost =
        start
            + 0.5
            + (columns.areNamed() ? ODD_GROUP : 0)
            + Math.log(members.size())
            + (gaps == 0 ? 0 : JUNK + Math.abs(gaps) * column);
    for (List<Integer> known : columns.groups()) {
      if (Math.abs(known.size() - members.size()) <= 2) {
        long shared =
            members.stream().filter(member -> Collections.binarySearch(known, member) >= 0).count();
        cost =
            Math.min(
                cost,
                (known.equals(columns.actions()) ? 1 : 1 + Math.log(columns.groups().size()))
                    + (columns.isPlain(known) ? 0 : ODD_GROUP)
                    + (known.size() + members.size() - 2 * shared) * (column + JUNK));
      }
    }
    return cost;
  }

  /**
   * A difference is likelier to mean something where its columns lie in the same range, and move
   * together.
   */
  private double unlikeness(Operand difference) {
    Spread one = columns.spread(difference.column());
    Spread other = columns.spread(difference.minus());
    if ((one.isDiscrete() && other.isDiscrete()) || !one.varies() || !other.varies()) {
      return -0.5;
    }
    double widest = Math.max(one.deviation(), other.deviation());
    double apart =
        Math.min(1.5, Math.abs(one.mean() - other.mean()) / widest)
            + Math.min(1.5, Math.abs(Math.log(one.deviation() / other.deviation())));
    return apart / 2
        + JUNK
        - (1.5 + JUNK) * Math.max(0, columns.correlation(difference.column(), difference.minus()))
        + ((difference.column() >= columns.observed()) == (difference.minus() >= columns.observed())
            ? 0
            : 1.5);
  }
}
