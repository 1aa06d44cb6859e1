package dev.preflab.storage.onnx;

import dev.preflab.rl.ActionScale;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.RememberingEnvironment;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.ppo.Policy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A policy as one ONNX file, from a raw observation to the most likely action. */
public final class PolicyOnnx {
  private PolicyOnnx() {}

  public static void write(Policy policy, Path file) {
    Spaces spaces = policy.spaces();
    var graph = new OnnxGraph("policy");
    int memory = RememberingEnvironment.memoryIn(spaces);
    List<String> observed =
        spaces.observationNames().subList(0, spaces.observationNames().size() - memory);
    String observation =
        memory == 0
            ? graph.observations(spaces)
            : graph.concat(
                List.of(
                    graph.input("observation", OnnxGraph.Type.FLOAT, observed.size()),
                    graph.input("memory", OnnxGraph.Type.FLOAT, memory)));
    String inputs =
        graph.clip(
            graph.scale(observation, policy.scaling()),
            new float[] {-Policy.INPUT_LIMIT},
            new float[] {Policy.INPUT_LIMIT});
    String outputs = graph.network(inputs, policy.network());
    if (spaces.actions() instanceof ActionSpace.Continuous box) {
      String action =
          graph.clip(
              vector(graph, outputs, box, policy.actionScale()),
              unboxed(box.low()),
              unboxed(box.high()));
      var type =
          box.dimensions().contains(ActionSpace.Dimension.AMOUNT)
              ? OnnxGraph.Type.FLOAT
              : OnnxGraph.Type.INT64;
      graph.output("action", graph.cast(action, type), type, box.width());
    } else {
      int start = ((ActionSpace.Discrete) spaces.actions()).start().orElse(0);
      graph.output(
          "action",
          graph.apply("Add", graph.argMax(outputs, false), graph.wholeNumbers(start)),
          OnnxGraph.Type.INT64);
    }
    graph.metadata("observation_names", observed);
    graph.metadata("action_names", spaces.actions().names());
    graph.write(file);
  }

  private static String vector(
      OnnxGraph graph, String outputs, ActionSpace.Continuous box, ActionScale scale) {
    List<String> columns = new ArrayList<>();
    for (int i = 0; i < box.width(); i++) {
      String own = graph.slice(outputs, box.firstOutput(i), box.firstOutput(i + 1));
      columns.add(
          switch (box.dimensions().get(i)) {
            case AMOUNT -> scaled(graph, own, scale, i);
            case COUNT -> graph.apply("Round", scaled(graph, own, scale, i));
            case CHOICE ->
                graph.apply(
                    "Add",
                    graph.cast(graph.argMax(own, true), OnnxGraph.Type.FLOAT),
                    graph.row(box.low().get(i)));
          });
    }
    return graph.concat(columns);
  }

  private static String scaled(OnnxGraph graph, String output, ActionScale scale, int dimension) {
    return scale.centre().length == 0
        ? output
        : graph.apply(
            "Add",
            graph.apply("Mul", output, graph.row(scale.radius()[dimension])),
            graph.row(scale.centre()[dimension]));
  }

  private static float[] unboxed(List<Float> bounds) {
    float[] values = new float[bounds.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = bounds.get(i);
    }
    return values;
  }
}
