package dev.preflab.storage.code;

import dev.preflab.core.Names;
import dev.preflab.preferences.formula.Clause;
import dev.preflab.preferences.formula.Feature;
import dev.preflab.preferences.formula.FormulaReward;
import dev.preflab.preferences.formula.FormulaText;
import dev.preflab.preferences.formula.Memory;
import dev.preflab.preferences.formula.Product;
import dev.preflab.preferences.formula.Shape;
import dev.preflab.preferences.formula.Unit;
import dev.preflab.storage.AtomicFiles;
import dev.preflab.storage.Json;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The parts of a formula's module: a line for each term, and the helpers that those call. */
final class FormulaCode {
  private static final String RAMP =
      """

          def ramp(x, zero, one):
              return (x := (x - zero) / (one - zero)) * (x > 0) * (x < 1) + (x >= 1)
      """;

  private static final String GAIN =
      """

          def gain(term, value, moves):  # What a step adds to the highest, lowest or mean value so far.
              old = (1 - first) * records.get(term, 0)
              kept[term] = old + (value - old) * (first + (1 - first) * moves(value, old))
              return kept[term] - old
      """;

  private static final String NETWORK =
      """

          def network(key, *inputs):
              return sum(w * e ** -sum(((x - c) * s) ** 2 for x, c, s in zip(inputs, *unit)) for w, *unit in WEIGHTS[key])
      """;

  private static final String UNCERTAINTY =
      """

          def uncertainty(*values):
              gaps = [sum(w * value for w, value in zip(member, values)) for member in WEIGHTS["gaps"]]
              return (sum(gap**2 for gap in gaps) / len(gaps)) ** 0.5
      """;

  private final FormulaReward formula;
  private final Expressions python;
  private final Memory memory;
  private final Map<String, Object> weights = new LinkedHashMap<>();
  private final Set<String> helpers = new LinkedHashSet<>();

  FormulaCode(FormulaReward formula) {
    this.formula = formula;
    python = Expressions.of(formula.spaces());
    memory = formula.memory();
  }

  /** Returns the template's parts, and writes the weights if there are any. */
  Map<String, String> parts(Path weightsFile) {
    int observed = formula.spaces().observationSize();
    int[] read =
        formula.paid().stream()
            .flatMapToInt(feature -> feature.signal().columns())
            .map(python::place)
            .distinct()
            .sorted()
            .toArray();
    String terms = terms(read.length == 0);
    if (!weights.isEmpty()) {
      AtomicFiles.write(weightsFile, temporary -> Json.MAPPER.writeValue(temporary, weights));
    }
    return Map.of(
        "imports",
        (weights.isEmpty() ? "" : "from json import loads\n")
            + "from math import e"
            + (memory.running().isEmpty() ? "" : "\nfrom operator import gt, lt")
            + (weights.isEmpty() ? "" : "\nfrom pathlib import Path"),
        "weights",
        weights.isEmpty()
            ? ""
            : "WEIGHTS = loads(Path(__file__).with_name(%s).read_text())\n"
                .formatted(RewardModule.literal(String.valueOf(weightsFile.getFileName()))),
        "remembered",
        python.listed(IntStream.of(memory.columns())),
        "count",
        memory.counts() ? "\"steps\": 1 + (1 - first) * records.get(\"steps\", 0)" : "",
        "helpers",
        String.join("", helpers),
        "terms",
        terms,
        "read",
        read.length == 0
            ? "[0]"
            : IntStream.of(read).filter(column -> column < observed).boxed().toList().toString(),
        "acted",
        read.length == 0 || read[read.length - 1] < observed
            ? ""
            : "    now |= {name: 1.0 * action.reshape(*observation.shape[:-1], -1)[..., i] for i, name in enumerate(ACTIONS)}");
  }

  private String terms(boolean readsNothing) {
    // The sum must have the batch's shape.
    var lines =
        new StringJoiner("\n        ", "        ", "")
            .add(
                Expressions.number(formula.constant())
                    + (readsNothing ? " + 0 * " + python.column(0) : "")
                    + "  # At each step.");
    List<FormulaText.Line> words = FormulaText.lines(formula);
    for (int i = 0; i < formula.clauses().size(); i++) {
      lines.add(
          clause(formula.clauses().get(i))
              + "  # "
              + words.get(i).text().replaceAll("\\p{Cntrl}", " "));
    }
    if (formula.pessimism() > 0) {
      helpers.add(UNCERTAINTY);
      weights.put("gaps", formula.gaps());
      lines.add(
          "- %s * uncertainty(%s)"
              .formatted(
                  formula.pessimism(),
                  formula.features().stream().map(this::timed).collect(Collectors.joining(", "))));
    }
    return lines.toString();
  }

  private String clause(Clause clause) {
    List<Feature> features = clause.features();
    if (features.getFirst().signal() instanceof Unit first) {
      String key = "network " + (weights.size() + 1);
      helpers.add(NETWORK);
      weights.put(
          key,
          IntStream.range(0, features.size())
              .mapToObj(
                  i ->
                      List.of(
                          clause.weights()[i],
                          ((Unit) features.get(i).signal()).centres(),
                          first.slopes()))
              .toList());
      return "+ network(\"%s\", %s)"
          .formatted(
              key,
              IntStream.range(0, first.centres().length)
                  .mapToObj(i -> first.input(python, i))
                  .collect(Collectors.joining(", ")));
    }
    float weight = clause.weights()[0];
    return features.size() == 1
        ? (weight < 0 ? "- " : "+ ")
            + python.times(Expressions.number(Math.abs(weight)), timed(features.getFirst()))
        : IntStream.range(0, features.size())
            .mapToObj(
                i -> python.times(Expressions.number(clause.weights()[i]), timed(features.get(i))))
            .collect(Collectors.joining(", ", "+ sum([", "])"));
  }

  private String timed(Feature feature) {
    if (feature.signal() instanceof Product product
        && product.factors().stream().anyMatch(factor -> factor.shape() == Shape.RAMP)) {
      helpers.add(RAMP);
    }
    String value = feature.signal().in(python);
    return switch (feature.timing()) {
      case EACH -> value;
      case END -> "last * " + value;
      case TERMINATION -> "terminated * " + value;
      case HIGHEST -> gain(feature, value, "gt");
      case LOWEST -> gain(feature, value, "lt");
      case AVERAGE -> gain(feature, value, "lambda *_: 1 / kept[\"steps\"]");
    };
  }

  private String gain(Feature feature, String value, String moves) {
    helpers.add(GAIN);
    return "gain(\"%s %d\", %s, %s)"
        .formatted(
            Names.kebab(feature.timing().name()),
            1 + memory.running().indexOf(feature),
            value,
            moves);
  }
}
