package dev.preflab.storage.onnx;

import dev.preflab.preferences.formula.Clause;
import dev.preflab.preferences.formula.Feature;
import dev.preflab.preferences.formula.FormulaReward;
import dev.preflab.preferences.formula.FormulaText;
import dev.preflab.preferences.model.NetworkReward;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.SavedModel;
import java.nio.file.Path;
import java.util.List;

/** A reward as one ONNX file, from raw steps through the scaling and every member. */
public final class RewardOnnx {
  private RewardOnnx() {}

  public static void write(SavedModel saved, String verdict, String reason, Path file) {
    Spaces spaces = saved.model().spaces();
    var graph = new OnnxGraph("reward");
    String step = step(graph, spaces);
    if (saved.model() instanceof FormulaReward formula) {
      var nodes = new FormulaNodes(graph, step, formula.memory());
      String sum = nodes.weighted(List.of(Feature.CONSTANT), new float[] {formula.constant()});
      for (Clause clause : formula.clauses()) {
        sum = graph.apply("Add", sum, nodes.weighted(clause.features(), clause.weights()));
      }
      output(graph, sum, nodes.weighted(formula.features(), formula.draws()), formula.pessimism());
      nodes.remember();
    } else {
      var model = (NetworkReward) saved.model();
      String inputs = graph.scale(step, model.inputs().scaling());
      String members =
          graph.concat(
              model.networks().stream().map(network -> graph.network(inputs, network)).toList());
      output(graph, members, members, model.pessimism());
    }
    graph.metadata("observation_names", spaces.observationNames());
    graph.metadata("action_names", spaces.actions().names());
    graph.metadata("reward_mean", saved.scale().mean());
    graph.metadata("reward_deviation", saved.scale().deviation());
    graph.metadata("formula", FormulaText.of(saved.model()));
    graph.metadata("verdict", verdict);
    graph.metadata("verdict_reason", reason);
    graph.write(file);
  }

  private static void output(OnnxGraph graph, String averaged, String members, double pessimism) {
    String gaps = graph.apply("Sub", members, graph.rowMean(members, true));
    String deviation = graph.apply("Sqrt", graph.rowMean(graph.apply("Mul", gaps, gaps), false));
    String caution = graph.apply("Mul", deviation, graph.row((float) pessimism));
    graph.output(
        "reward",
        graph.apply("Sub", graph.rowMean(averaged, false), caution),
        OnnxGraph.Type.FLOAT);
    graph.output("uncertainty", deviation, OnnxGraph.Type.FLOAT);
  }

  private static String step(OnnxGraph graph, Spaces spaces) {
    String observation = graph.observations(spaces);
    int actions = spaces.actions().names().size();
    return switch (spaces.actions()) {
      case ActionSpace.None _ -> observation;
      case ActionSpace.Continuous _ ->
          graph.concat(
              List.of(
                  observation,
                  graph.columns("action", spaces.source().originsOf(spaces.actions().names()))));
      case ActionSpace.Discrete choices -> {
        String place =
            graph.apply(
                "Sub",
                graph.input("action", OnnxGraph.Type.INT64),
                graph.wholeNumbers(choices.start().orElse(0)));
        yield graph.concat(List.of(observation, graph.oneHot(place, actions)));
      }
    };
  }
}
