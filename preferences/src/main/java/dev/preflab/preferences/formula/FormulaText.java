package dev.preflab.preferences.formula;

import static java.util.Objects.requireNonNull;

import dev.preflab.preferences.model.InputEncoding;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.VideoColumns;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Puts a formula into words, in the user's column names and units. */
public final class FormulaText implements Algebra<String> {
  /**
   * One line of a formula.
   *
   * @param share of the variation among clips; 0 for the constant
   * @param sureness the probability that the right formula has a term like it
   */
  public record Line(String text, double share, double sureness) {}

  private static final int MOST_LISTED = 4;

  private final List<String> names;
  private final double[] origins;

  private FormulaText(Spaces spaces) {
    names = InputEncoding.raw(spaces).names();
    origins = spaces.source().originsOf(names);
  }

  /** Returns its terms, the largest first, and then its constant. */
  public static List<Line> lines(RewardModel model) {
    if (!(model instanceof FormulaReward formula)) {
      return List.of(
          new Line(
              "a network of "
                  + (model.spaces().holdsImages() ? "the picture" : "all the columns")
                  + ", at each step",
              1,
              1));
    }
    var words = new FormulaText(formula.spaces());
    List<Line> lines = new ArrayList<>();
    formula
        .clauses()
        .forEach(
            clause -> lines.add(new Line(words.clause(clause), clause.share(), clause.sureness())));
    lines.add(
        new Line(
            signed(formula.constant()) + " at each step",
            Math.max(0, 1 - lines.stream().mapToDouble(Line::share).sum()),
            1));
    return lines;
  }

  /** Returns its lines as one text. */
  public static String of(RewardModel model) {
    return lines(model).stream().map(Line::text).collect(Collectors.joining("\n"));
  }

  /** Returns a number to three digits, or whole if it has more. */
  public static String number(double value) {
    BigDecimal rounded = new BigDecimal(value).round(new MathContext(3)).stripTrailingZeros();
    return Math.abs(value) < 1e-4
        ? rounded.toString().replace('E', 'e')
        : Math.abs(value) >= 1000 ? Long.toString(Math.round(value)) : rounded.toPlainString();
  }

  private static String signed(double value) {
    return (value < 0 ? "" : "+") + number(value);
  }

  private String clause(Clause clause) {
    Feature first = clause.features().getFirst();
    if (first.signal() instanceof Unit unit) {
      return "a network of "
          + listed(IntStream.of(unit.inputs()).mapToObj(names::get).toList())
          + (unit.seesChanges() ? " and their changes" : "")
          + ", at each step";
    }
    Optional<VideoColumns.Block> video = VideoColumns.blockOf(clause.firstColumn(), names);
    if (video.isPresent()) {
      return (first.signal().rememberedColumns().findAny().isPresent() ? "the change in " : "")
          + "a score of "
          + video.get().inWords()
          + (first.timing() == Timing.END ? ", at the end" : ", at each step");
    }
    if (clause.features().size() == 1) {
      return signed(clause.weights()[0]) + term((Product) first.signal(), first.timing());
    }
    return ((Product) first.signal()).factors().getFirst().shape() == Shape.RAMP
        ? curve(clause)
        : dense(clause);
  }

  private String curve(Clause clause) {
    List<Factor> ramps =
        clause.features().stream()
            .map(feature -> ((Product) feature.signal()).factors().getFirst())
            .toList();
    var points =
        new StringJoiner(
                ", ", "a curve in " + quantity(ramps.getFirst().quantity()) + " at each step: ", "")
            .add("0 at " + number(ramps.getFirst().at()));
    double height = 0;
    for (int i = 0; i < ramps.size(); i++) {
      height += clause.weights()[i];
      if ((ramps.size() - 1 - i) % 2 == 0) {
        points.add(signed(height) + " at " + number(ramps.get(i).to()));
      }
    }
    return points.toString();
  }

  private String dense(Clause clause) {
    boolean change = ((Product) clause.features().getFirst().signal()).change();
    return "a weight on %s%d columns at each step, led by %s"
        .formatted(
            change ? "the change in " : "",
            clause.weights().length,
            IntStream.range(0, Math.min(MOST_LISTED, clause.weights().length))
                .mapToObj(
                    i ->
                        signed(clause.weights()[i])
                            + " * "
                            + ((Product) clause.features().get(i).signal())
                                .changing(false)
                                .in(this))
                .collect(Collectors.joining(", ")));
  }

  private String term(Product product, Timing timing) {
    Map<Boolean, List<Factor>> sharp =
        product.factors().stream()
            .collect(
                Collectors.partitioningBy(
                    factor ->
                        !product.change()
                            && (factor.shape() == Shape.ABOVE || factor.shape() == Shape.BELOW)));
    List<Factor> conditions = requireNonNull(sharp.get(true));
    var amount = new Product(requireNonNull(sharp.get(false)), product.change());
    String where = conditions.stream().map(this::condition).collect(Collectors.joining(" and "));
    if (amount.factors().isEmpty()) {
      return switch (timing) {
        case EACH -> " at each step where " + where;
        case END -> " at the end, if " + where;
        case TERMINATION ->
            " when the episode terminates" + (where.isEmpty() ? "" : ", if " + where);
        case HIGHEST ->
            " once, if "
                + (conditions.size() == 1
                    ? where
                        .replace(" is below ", " ever falls below ")
                        .replace(" is above ", " ever rises above ")
                    : "ever " + where);
        case LOWEST -> " once, if throughout " + where;
        case AVERAGE -> " * the share of the steps where " + where;
      };
    }
    return " * "
        + amount.in(this)
        + switch (timing) {
          case EACH -> " at each step";
          case END -> " at the end";
          case TERMINATION -> " when the episode terminates";
          case HIGHEST -> " at its highest";
          case LOWEST -> " at its lowest";
          case AVERAGE -> " on average";
        }
        + (where.isEmpty() ? "" : ", where " + where);
  }

  private String condition(Factor factor) {
    return quantity(factor.quantity())
        + (factor.shape() == Shape.ABOVE ? " is above " : " is below ")
        + number(factor.at());
  }

  private static String listed(List<String> items) {
    return items.size() <= MOST_LISTED
        ? String.join(", ", items)
        : "%s, %s, ..., %s".formatted(items.getFirst(), items.get(1), items.getLast());
  }

  @Override
  public String quantity(Quantity quantity) {
    if (quantity.operands().size() == 1) {
      return quantity.spelledOut(this);
    }
    List<String> members =
        quantity.operands().stream().map(operand -> bare(operand.in(this))).toList();
    boolean run =
        quantity.operands().getLast().column() - quantity.operands().getFirst().column()
            == members.size() - 1;
    String list = run ? listed(members) : String.join(", ", members);
    String name =
        switch (quantity.norm()) {
          case SUM -> "sum";
          case ABS -> "sum_abs";
          case SQUARES -> "sum_squares";
          case LENGTH -> "norm";
        };
    return name + "(" + (quantity.change() ? "change(" + list + ")" : list) + ")";
  }

  /** Takes off the brackets round a difference. */
  private static String bare(String value) {
    return value.matches("\\([^()]*\\)") ? value.substring(1, value.length() - 1) : value;
  }

  @Override
  public String column(int index) {
    String name = names.get(index).contains("=") ? "[" + names.get(index) + "]" : names.get(index);
    return origins[index] == 0
        ? name
        : "(%s %s %s)"
            .formatted(
                name,
                origins[index] < 0 ? "+" : "-",
                BigDecimal.valueOf(Math.abs(origins[index])).toPlainString());
  }

  @Override
  public String one() {
    return "1";
  }

  @Override
  public String change(Signal signal) {
    return "change(" + bare(signal.in(this)) + ")";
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
    return "(" + bare(value) + (centre < 0 ? " + " : " - ") + number(Math.abs(centre)) + ")";
  }

  @Override
  public String wrap(String angle, float period) {
    return "angle(" + bare(angle) + ")";
  }

  @Override
  public String abs(String value) {
    return "|" + bare(value) + "|";
  }

  @Override
  public String square(String value) {
    return value + "^2";
  }

  @Override
  public String root(String value) {
    return "sqrt(" + bare(value) + ")";
  }

  @Override
  public String bend(String value, Shape shape, float at, float to) {
    return switch (shape) {
      case ABOVE -> "[%s > %s]".formatted(bare(value), number(at));
      case BELOW -> "[%s < %s]".formatted(bare(value), number(at));
      case EXCESS -> "max(0, %s)".formatted(bare(scale(value, at, 1)));
      case SHORTFALL -> "max(0, %s - %s)".formatted(number(at), value);
      case RAMP -> "ramp(%s, 0 at %s, 1 at %s)".formatted(bare(value), number(at), number(to));
      default -> "exp(-%s / %s)".formatted(value, number(at));
    };
  }
}
