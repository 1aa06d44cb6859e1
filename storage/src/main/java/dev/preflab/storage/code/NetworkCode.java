package dev.preflab.storage.code;

import dev.preflab.nn.Activation;
import dev.preflab.nn.ConvolutionWeights;
import dev.preflab.nn.DenseWeights;
import dev.preflab.nn.ImageBranchWeights;
import dev.preflab.nn.ImageShape;
import dev.preflab.nn.LayerWeights;
import dev.preflab.nn.NetworkWeights;
import dev.preflab.nn.Scaling;
import dev.preflab.preferences.model.NetworkReward;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.AtomicFiles;
import dev.preflab.storage.arrays.ArrayContent;
import dev.preflab.storage.arrays.NpzWriter;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The parts of a module whose members are networks: a line for each layer. */
final class NetworkCode {
  private final NetworkReward model;
  private final Map<String, ArrayContent> arrays = new LinkedHashMap<>();
  private final StringJoiner lines = new StringJoiner("\n    ", "    ", "");

  NetworkCode(NetworkReward model) {
    this.model = model;
  }

  /** Returns the template's parts, and writes the weights. */
  Map<String, String> parts(Path weightsFile) {
    Spaces spaces = model.spaces();
    Scaling scaling = model.inputs().scaling();
    arrays.put("mean", vector(scaling.mean()));
    arrays.put("factor", vector(scaling.factor()));
    for (NetworkWeights network : model.networks()) {
      lines.add("h = x");
      add(network);
      lines.add("members.append(h)");
    }
    AtomicFiles.write(
        weightsFile,
        temporary -> {
          try (var archive = new NpzWriter(temporary, "")) {
            for (Map.Entry<String, ArrayContent> array : arrays.entrySet()) {
              archive.put(array.getKey(), array.getValue());
            }
          }
        });
    List<Double> origins =
        DoubleStream.of(spaces.source().originsOf(model.inputs().names())).boxed().toList();
    return Map.of(
        "origins",
            origins.stream().allMatch(origin -> origin == 0) ? "0" : RewardModule.literal(origins),
        "file", RewardModule.literal(String.valueOf(weightsFile.getFileName())),
        "axes", Integer.toString(spaces.observationShape().size()),
        "acted", acted(spaces.actions()),
        "layers", lines.toString(),
        "pessimism", Double.toString(model.pessimism()));
  }

  private static String acted(ActionSpace actions) {
    return switch (actions) {
      case ActionSpace.None _ -> "";
      case ActionSpace.Continuous _ ->
          "    x = xp.concatenate([x, action.reshape(*batch, -1)], -1)";
      case ActionSpace.Discrete choices ->
          "    x = xp.concatenate([x, *(action.reshape(*batch, 1) == %d + i for i in range(%d))], -1)"
              .formatted(choices.start().orElse(0), choices.names().size());
    };
  }

  private void add(NetworkWeights network) {
    for (LayerWeights layer : network.layers()) {
      switch (layer) {
        case DenseWeights dense -> add("h", dense);
        case ConvolutionWeights convolution -> {
          add(
              "h[..., %s]".formatted(stored("patches", patches(convolution))),
              convolution.filters());
          lines.add("h = h.reshape(*batch, -1)");
        }
        case ImageBranchWeights branch -> {
          add(branch.convolutions());
          lines.add(
              "h = xp.concatenate([h, x[..., %d:]], -1)".formatted(branch.convolutions().inputs()));
        }
      }
    }
  }

  private void add(String input, DenseWeights layer) {
    String sum =
        "%s @ %s + %s"
            .formatted(
                input,
                stored(
                    "weights",
                    ArrayContent.of(
                        ArrayContent.Type.FLOAT32,
                        List.of(layer.outputs()),
                        List.of(Rows.of(layer.outputs(), layer.weights())))),
                stored("bias", vector(layer.bias())));
    lines.add(
        "h = "
            + switch (layer.activation()) {
              case IDENTITY -> sum;
              case RELU -> "(%s).clip(0, None)".formatted(sum);
              case TANH -> "xp.tanh(%s)".formatted(sum);
              case LEAKY_RELU -> "xp.maximum(h := %s, %s * h)".formatted(sum, Activation.LEAK);
            });
  }

  private String stored(String kind, ArrayContent array) {
    String name = kind + "_" + arrays.size();
    arrays.put(name, array);
    return "w[\"" + name + "\"]";
  }

  private static ArrayContent vector(float[] values) {
    return ArrayContent.of(ArrayContent.Type.FLOAT32, List.of(), List.of(Rows.of(1, values)));
  }

  /**
   * Returns where the values of each patch lie, which makes a convolution a product in any library.
   */
  private static ArrayContent patches(ConvolutionWeights layer) {
    ImageShape image = layer.input();
    var places =
        FloatBuffer.allocate(
            layer.output().height() * layer.output().width() * layer.filters().inputs());
    for (int top = 0; top + layer.size() <= image.height(); top += layer.stride()) {
      for (int left = 0; left + layer.size() <= image.width(); left += layer.stride()) {
        for (int row = 0; row < image.frames() * layer.size(); row++) {
          int first = image.index(row / layer.size(), top + row % layer.size(), left);
          IntStream.range(first, first + layer.size() * image.colours())
              .forEach(place -> places.put(place));
        }
      }
    }
    return ArrayContent.of(
        ArrayContent.Type.INT64,
        List.of(layer.filters().inputs()),
        List.of(Rows.of(layer.filters().inputs(), places.array())));
  }
}
