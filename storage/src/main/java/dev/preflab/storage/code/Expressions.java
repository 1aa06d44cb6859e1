package dev.preflab.storage.code;

import dev.preflab.preferences.formula.Algebra;
import dev.preflab.preferences.formula.Operand;
import dev.preflab.preferences.formula.Quantity;
import dev.preflab.preferences.formula.Shape;
import dev.preflab.preferences.formula.Signal;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Spaces;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Signals in Python. They use operators alone, so they run on any kind of array and on plain
 * floats.
 *
 * @param step the dictionary that holds the columns
 */
record Expressions(Spaces spaces, List<String> names, double[] origins, String step)
    implements Algebra<String> {
  private static final int MOST_SPELLED_OUT = 3;

  /** Stands for each member of a group in turn. */
  private static final int MEMBER = -2;

  static Expressions of(Spaces spaces) {
    List<String> names =
        Stream.concat(spaces.observationNames().stream(), RewardModule.actionNames(spaces).stream())
            .toList();
    return new Expressions(spaces, names, spaces.source().originsOf(names), "now");
  }

  /** Returns the place in {@link #names} of a column of the encoded step. */
  int place(int column) {
    return Math.min(column, names.size() - 1);
  }

  /** Returns these columns' names as a list. */
  String listed(IntStream columns) {
    List<String> chosen = columns.map(this::place).distinct().mapToObj(names::get).toList();
    return !chosen.isEmpty() && chosen.equals(RewardModule.actionNames(spaces))
        ? "ACTIONS"
        : RewardModule.literal(chosen);
  }

  static String number(float value) {
    return Float.toString(value).replace('E', 'e');
  }

  private boolean isChoice(int column) {
    return column >= spaces.observationSize() && spaces.actions() instanceof ActionSpace.Discrete;
  }

  @Override
  public String column(int index) {
    if (index == MEMBER) {
      return step + "[name]";
    }
    String value = step + "[" + RewardModule.literal(names.get(place(index))) + "]";
    if (isChoice(index)) {
      int start = ((ActionSpace.Discrete) spaces.actions()).start().orElse(0);
      return "(1.0 * (%s == %d))".formatted(value, start + index - spaces.observationSize());
    }
    return origins[index] == 0 ? value : "(%s - %s)".formatted(value, origins[index]);
  }

  @Override
  public String quantity(Quantity quantity) {
    List<Operand> operands = quantity.operands();
    if (operands.size() <= MOST_SPELLED_OUT) {
      return quantity.spelledOut(this);
    }
    boolean length = quantity.norm() == Quantity.Norm.LENGTH;
    Function<Operand, String> summand =
        operand ->
            quantity
                .with(length ? Quantity.Norm.SQUARES : quantity.norm())
                .with(List.of(operand))
                .spelledOut(this);
    String sum =
        operands.stream()
                .allMatch(
                    operand ->
                        operand.equals(Operand.of(operand.column()))
                            && !isChoice(operand.column())
                            && origins[operand.column()] == 0)
            ? "sum(%s for name in %s)"
                .formatted(summand.apply(Operand.of(MEMBER)), listed(quantity.columns()))
            : operands.stream().map(summand).collect(Collectors.joining(", ", "sum([", "])"));
    return length ? root(sum) : sum;
  }

  @Override
  public String one() {
    return "1.0";
  }

  @Override
  public String change(Signal signal) {
    return minus(signal.in(this), signal.in(new Expressions(spaces, names, origins, "before")));
  }

  @Override
  public String plus(String left, String right) {
    return "(" + left + " + " + right + ")";
  }

  @Override
  public String minus(String left, String right) {
    return "(" + left + " - " + right + ")";
  }

  @Override
  public String times(String left, String right) {
    return left + " * " + right;
  }

  @Override
  public String scale(String value, float centre, float factor) {
    String gap = centre < 0 ? plus(value, number(-centre)) : minus(value, number(centre));
    return factor == 1 ? gap : "(" + times(gap, number(factor)) + ")";
  }

  @Override
  public String wrap(String angle, float period) {
    return minus(plus(angle, number(period / 2)) + " % " + number(period), number(period / 2));
  }

  @Override
  public String abs(String value) {
    return "abs(" + value + ")";
  }

  @Override
  public String square(String value) {
    return value + " ** 2";
  }

  @Override
  public String root(String value) {
    return value + " ** 0.5";
  }

  @Override
  public String bend(String value, Shape shape, float at, float to) {
    return switch (shape) {
      case ABOVE -> "(1.0 * (%s > %s))".formatted(value, number(at));
      case BELOW -> "(1.0 * (%s < %s))".formatted(value, number(at));
      case EXCESS -> times(scale(value, at, 1), "(%s > %s)".formatted(value, number(at)));
      case SHORTFALL -> times(minus(number(at), value), "(%s < %s)".formatted(value, number(at)));
      case RAMP -> "ramp(%s, %s, %s)".formatted(value, number(at), number(to));
      default -> "e ** (-%s / %s)".formatted(value, number(at));
    };
  }
}
