package dev.preflab.storage.onnx;

import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.ppo.Policy;
import java.nio.file.Path;
import java.util.List;

/** A policy as one ONNX file, from a raw observation to the most likely action. */
public final class PolicyOnnx {
  private PolicyOnnx() {}

  public static void write(Policy policy, Path file) {
    Spaces spaces = policy.spaces();
    var graph = new OnnxGraph("policy");
    String observation = graph.observations(spaces);
    String inputs =
        graph.clip(
            graph.scale(observation, policy.scaling()),
            new float[] {-Policy.INPUT_LIMIT},
            new float[] {Policy.INPUT_LIMIT});
    String outputs = graph.network(inputs, policy.network());
    if (spaces.actions() instanceof ActionSpace.Continuous box) {
      graph.output(
          "action",
          graph.clip(outputs, unboxed(box.low()), unboxed(box.high())),
          OnnxGraph.Type.FLOAT,
          box.width());
    } else {
      graph.output("action", graph.argMax(outputs), OnnxGraph.Type.INT64);
    }
    graph.metadata("observation_names", spaces.observationNames());
    graph.metadata("action_names", spaces.actions().names());
    graph.write(file);
  }

  private static float[] unboxed(List<Float> bounds) {
    float[] values = new float[bounds.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = bounds.get(i);
    }
    return values;
  }
}
