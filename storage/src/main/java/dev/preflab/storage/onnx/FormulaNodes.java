package dev.preflab.storage.onnx;

import static java.util.Objects.requireNonNull;

import dev.preflab.preferences.formula.Feature;
import dev.preflab.preferences.formula.Memory;
import dev.preflab.preferences.formula.Timing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A formula as nodes of a graph. It adds an input for history only when a term asks for it. */
final class FormulaNodes {
  private final OnnxGraph graph;
  private final Memory memory;
  private final SignalNodes signals;
  private final Map<Integer, String> columns = new HashMap<>();
  private final Map<String, String> inputs = new HashMap<>();
  private final Map<Feature, String> paid = new HashMap<>();
  private final Map<Feature, String> records = new HashMap<>();

  FormulaNodes(OnnxGraph graph, String step, Memory memory) {
    this.graph = graph;
    this.memory = memory;
    IntFunction<String> now =
        index -> columns.computeIfAbsent(index, _ -> graph.slice(step, index, index + 1));
    signals =
        new SignalNodes(
            graph,
            now,
            index -> atFirst(now.apply(index), slot(Arrays.binarySearch(memory.columns(), index))));
  }

  /** Returns the sum of some features under each row of weights, side by side. */
  String weighted(List<Feature> features, float[]... weights) {
    float[] matrix = new float[features.size() * weights.length];
    IntStream.range(0, matrix.length)
        .forEach(i -> matrix[i] = weights[i % weights.length][i / weights.length]);
    return graph.apply(
        "MatMul",
        graph.concat(
            features.stream().map(feature -> paid.computeIfAbsent(feature, this::pay)).toList()),
        graph.constant(matrix, features.size(), weights.length));
  }

  /** Adds the output of what the next step needs, once every term has been weighted. */
  void remember() {
    if (memory.size() > 0) {
      List<String> slots =
          new ArrayList<>(IntStream.of(memory.columns()).mapToObj(signals::column).toList());
      memory.running().forEach(feature -> slots.add(requireNonNull(records.get(feature))));
      if (memory.counts()) {
        slots.add(count());
      }
      graph.output("next_memory", graph.concat(slots), OnnxGraph.Type.FLOAT, memory.size());
    }
  }

  private String pay(Feature feature) {
    String value = feature.signal().in(signals);
    if (feature.timing() == Timing.EACH) {
      return value;
    }
    if (!feature.timing().runs()) {
      return graph.apply(
          "Where",
          flag(feature.timing() == Timing.END ? "last" : "terminated"),
          value,
          graph.row(0));
    }
    String old = slot(memory.slotOf(feature));
    String record =
        atFirst(
            value,
            switch (feature.timing()) {
              case HIGHEST -> graph.apply("Max", old, value);
              case LOWEST -> graph.apply("Min", old, value);
              default -> signals.plus(old, graph.apply("Div", signals.minus(value, old), count()));
            });
    records.put(feature, record);
    return signals.minus(record, atFirst(graph.row(0), old));
  }

  private String count() {
    return atFirst(graph.row(1), signals.plus(slot(memory.size() - 1), graph.row(1)));
  }

  private String atFirst(String value, String otherwise) {
    return graph.apply("Where", flag("first"), value, otherwise);
  }

  private String slot(int slot) {
    return graph.slice(
        inputs.computeIfAbsent(
            "memory", name -> graph.input(name, OnnxGraph.Type.FLOAT, memory.size())),
        slot,
        slot + 1);
  }

  private String flag(String name) {
    return inputs.computeIfAbsent(
        name, _ -> graph.reshape(graph.input(name, OnnxGraph.Type.BOOL), 1));
  }
}
