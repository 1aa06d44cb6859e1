package dev.preflab.storage.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.StringStringEntryProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.ByteString;
import dev.preflab.core.Version;
import dev.preflab.nn.Activation;
import dev.preflab.nn.ConvolutionWeights;
import dev.preflab.nn.DenseWeights;
import dev.preflab.nn.ImageBranchWeights;
import dev.preflab.nn.ImageShape;
import dev.preflab.nn.LayerWeights;
import dev.preflab.nn.NetworkWeights;
import dev.preflab.nn.Scaling;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.AtomicFiles;
import dev.preflab.storage.Json;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Builds an ONNX model on batches. Each step takes the names of values and returns the name of its
 * result. Shapes are given without the batch axis.
 */
public final class OnnxGraph {
  /** Old enough for every runtime in use, and new enough for every operator here. */
  private static final int OPSET = 13;

  private static final int IR_VERSION = 7;

  /** The type of an input or an output. */
  public enum Type {
    FLOAT,
    DOUBLE,
    INT64,
    BOOL;

    int number() {
      return TensorProto.DataType.valueOf(name()).getNumber();
    }
  }

  private final GraphProto.Builder graph = GraphProto.newBuilder();
  private final ModelProto.Builder model =
      ModelProto.newBuilder()
          .setIrVersion(IR_VERSION)
          .setProducerName("preflab")
          .setProducerVersion(Version.NUMBER)
          .addOpsetImport(OperatorSetIdProto.newBuilder().setDomain("").setVersion(OPSET));
  private int values;

  public OnnxGraph(String name) {
    graph.setName(name);
  }

  public String input(String name, Type type, int... shape) {
    graph.addInput(describe(name, type, shape));
    return name;
  }

  /** Adds the input of observations in their own shape, and returns them as rows. */
  public String observations(Spaces spaces) {
    if (!spaces.holdsImages()) {
      return columns("observation", spaces.source().originsOf(spaces.observationNames()));
    }
    int[] shape = spaces.observationShape().stream().mapToInt(side -> side).toArray();
    return reshape(input("observation", Type.FLOAT, shape), spaces.observationSize());
  }

  /** Adds an input of columns. It takes doubles if any has an origin, which floats would blur. */
  public String columns(String name, double[] origins) {
    if (DoubleStream.of(origins).allMatch(origin -> origin == 0)) {
      return input(name, Type.FLOAT, origins.length);
    }
    String offsets =
        initialise(
            TensorProto.newBuilder()
                .addDims(origins.length)
                .addAllDoubleData(DoubleStream.of(origins).boxed().toList()),
            Type.DOUBLE);
    return cast(apply("Sub", input(name, Type.DOUBLE, origins.length), offsets), Type.FLOAT);
  }

  public String cast(String value, Type type) {
    return node("Cast", List.of(value), integer("to", type.number()));
  }

  private String initialise(TensorProto.Builder tensor, Type type) {
    String name = "constant_" + values++;
    graph.addInitializer(tensor.setName(name).setDataType(type.number()));
    return name;
  }

  public void output(String name, String value, Type type, int... shape) {
    graph.addNode(NodeProto.newBuilder().setOpType("Identity").addInput(value).addOutput(name));
    graph.addOutput(describe(name, type, shape));
  }

  private static ValueInfoProto describe(String name, Type type, int... shape) {
    var axes =
        TensorShapeProto.newBuilder()
            .addDim(TensorShapeProto.Dimension.newBuilder().setDimParam("batch"));
    for (int size : shape) {
      axes.addDim(TensorShapeProto.Dimension.newBuilder().setDimValue(size));
    }

    return ValueInfoProto.newBuilder()
        .setName(name)
        .setType(
            TypeProto.newBuilder()
                .setTensorType(
                    TypeProto.Tensor.newBuilder().setElemType(type.number()).setShape(axes)))
        .build();
  }

  /** Stores a value as JSON, where {@code get_modelmeta().custom_metadata_map} finds it. */
  public void metadata(String key, Object value) {
    model.addMetadataProps(
        StringStringEntryProto.newBuilder()
            .setKey(key)
            .setValue(Json.MAPPER.writeValueAsString(value)));
  }

  /** Adds row-major floats of this full shape; a single number has no axes. */
  public String constant(float[] content, long... shape) {
    var bytes = ByteBuffer.allocate(Float.BYTES * content.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asFloatBuffer().put(content);
    return initialise(
        TensorProto.newBuilder()
            .addAllDims(LongStream.of(shape).boxed().toList())
            .setRawData(ByteString.copyFrom(bytes)),
        Type.FLOAT);
  }

  /** Adds a row that applies to each row of a batch. */
  public String row(float... content) {
    return constant(content, content.length);
  }

  /** Applies an ONNX operator, such as Add, Min or Max. */
  public String apply(String operator, String... inputs) {
    return node(operator, List.of(inputs));
  }

  private String node(String operator, List<String> inputs, AttributeProto.Builder... attributes) {
    String name = operator + "_" + values++;
    var node = NodeProto.newBuilder().setOpType(operator).addAllInput(inputs).addOutput(name);
    Stream.of(attributes).forEach(node::addAttribute);
    graph.addNode(node);
    return name;
  }

  private static AttributeProto.Builder integer(String name, int value) {
    return AttributeProto.newBuilder()
        .setName(name)
        .setType(AttributeProto.AttributeType.INT)
        .setI(value);
  }

  public String scale(String rows, Scaling scaling) {
    return apply("Mul", apply("Sub", rows, row(scaling.mean())), row(scaling.factor()));
  }

  /** Keeps each column within its bounds; a single bound holds for all columns. */
  public String clip(String rows, float[] low, float[] high) {
    return apply("Min", apply("Max", rows, row(low)), row(high));
  }

  public String network(String rows, NetworkWeights network) {
    String value = rows;
    for (LayerWeights layer : network.layers()) {
      value =
          switch (layer) {
            case DenseWeights dense ->
                activate(
                    apply(
                        "Gemm",
                        value,
                        constant(dense.weights(), dense.inputs(), dense.outputs()),
                        row(dense.bias())),
                    dense.activation());
            case ConvolutionWeights convolution -> convolve(value, convolution);
            case ImageBranchWeights branch -> {
              int image = branch.convolutions().inputs();
              String features = network(slice(value, 0, image), branch.convolutions());
              yield branch.passed() == 0
                  ? features
                  : concat(List.of(features, slice(value, image, branch.inputs())));
            }
          };
    }
    return value;
  }

  /** ONNX wants the channels first, in both the images and the filters. */
  private String convolve(String rows, ConvolutionWeights layer) {
    ImageShape image = layer.input();
    DenseWeights filters = layer.filters();
    String kernels =
        channelsFirst(
            transpose(constant(filters.weights(), filters.inputs(), filters.outputs()), 1, 0),
            new ImageShape(image.frames(), layer.size(), layer.size(), image.colours()));
    String maps =
        node(
            "Conv",
            List.of(channelsFirst(rows, image), kernels, row(filters.bias())),
            integers("strides", layer.stride(), layer.stride()),
            integers("kernel_shape", layer.size(), layer.size()));
    return activate(reshape(transpose(maps, 0, 2, 3, 1), layer.outputs()), filters.activation());
  }

  private String channelsFirst(String rows, ImageShape image) {
    String axes = reshape(rows, image.frames(), image.height(), image.width(), image.colours());
    return reshape(transpose(axes, 0, 1, 4, 2, 3), image.channels(), image.height(), image.width());
  }

  String reshape(String value, long... shape) {
    // A 0 keeps the first axis.
    return apply(
        "Reshape",
        value,
        wholeNumbers(LongStream.concat(LongStream.of(0), LongStream.of(shape)).toArray()));
  }

  private String transpose(String value, long... axes) {
    return node("Transpose", List.of(value), integers("perm", axes));
  }

  public String slice(String rows, int from, int to) {
    return apply("Slice", rows, wholeNumbers(from), wholeNumbers(to), wholeNumbers(1));
  }

  public String wholeNumbers(long... content) {
    return initialise(
        TensorProto.newBuilder()
            .addDims(content.length)
            .addAllInt64Data(LongStream.of(content).boxed().toList()),
        Type.INT64);
  }

  private static AttributeProto.Builder integers(String name, long... content) {
    return AttributeProto.newBuilder()
        .setName(name)
        .setType(AttributeProto.AttributeType.INTS)
        .addAllInts(LongStream.of(content).boxed().toList());
  }

  private String activate(String rows, Activation activation) {
    return switch (activation) {
      case IDENTITY -> rows;
      case RELU -> apply("Relu", rows);
      case TANH -> apply("Tanh", rows);
      case LEAKY_RELU -> apply("PRelu", rows, row(Activation.LEAK));
    };
  }

  /**
   * Turns whole numbers into rows with a single 1. One past the choices is an error when it runs.
   */
  public String oneHot(String indexes, int choices) {
    float[] identity = new float[choices * choices];
    for (int i = 0; i < choices; i++) {
      identity[i * choices + i] = 1;
    }
    return apply("Gather", constant(identity, choices, choices), indexes);
  }

  /** Puts matrices side by side. */
  public String concat(List<String> matrices) {
    return node("Concat", matrices, integer("axis", 1));
  }

  /** Returns the mean of each row: a column if {@code keepAxis}, and else a vector. */
  public String rowMean(String rows, boolean keepAxis) {
    return node(
        "ReduceMean", List.of(rows), integers("axes", 1), integer("keepdims", keepAxis ? 1 : 0));
  }

  /**
   * Returns the position of each row's largest value: a column if {@code keepAxis}, else a vector.
   */
  public String argMax(String rows, boolean keepAxis) {
    return node("ArgMax", List.of(rows), integer("axis", 1), integer("keepdims", keepAxis ? 1 : 0));
  }

  /** Writes the model, whole or not at all. */
  public void write(Path file) {
    byte[] bytes = model.setGraph(graph).build().toByteArray();
    AtomicFiles.write(file, temporary -> Files.write(temporary, bytes));
  }
}
