package dev.preflab.nn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.preflab.testing.Shared;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ConvolutionTest {
  /** Made by {@code src/test/python/record_layers.py}. */
  static Stream<JsonNode> recordings() throws IOException {
    try (InputStream in = ConvolutionTest.class.getResourceAsStream("/pytorch-layers.json")) {
      return JsonMapper.shared().readTree(in).valueStream();
    }
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("recordings")
  void outputsAndGradientsMatchPyTorch(JsonNode recorded) {
    float[] axes = Shared.floats(recorded.get("shape"));
    var shape = new ImageShape((int) axes[0], (int) axes[1], (int) axes[2], (int) axes[3]);
    var start =
        new ConvolutionWeights(
            shape,
            recorded.get("size").asInt(),
            recorded.get("stride").asInt(),
            new DenseWeights(
                Shared.floats(recorded.get("weights")),
                Shared.floats(recorded.get("bias")),
                Activation.valueOf(recorded.get("activation").asString())));
    Layer layer = recorded.get("batch_norm").asBoolean() ? new BatchNorm(start) : start.toLayer();
    if (recorded.has("kept")) {
      // PyTorch's own mask, as the draws that give it.
      float[] kept = Shared.floats(recorded.get("kept"));
      var draws = IntStream.range(0, kept.length).mapToLong(i -> kept[i] > 0 ? -1 : 0).iterator();
      layer = Dropout.of(layer, 0.25, draws::nextLong);
    }
    var network = new Network(List.of(layer));
    Matrix input = Matrix.of(shape.size(), Shared.floats(recorded.get("input")));

    assertClose(network.forward(input).toArray(), recorded.get("output"));
    Matrix pull = Matrix.of(start.outputs(), Shared.floats(recorded.get("output_gradient")));
    assertClose(network.backwardToInput(pull).toArray(), recorded.get("input_gradient"));
    assertThat(network.parameters()).hasSize(recorded.get("gradients").size());
    for (int i = 0; i < network.parameters().size(); i++) {
      assertClose(
          network.parameters().get(i).gradient().toArray(), recorded.get("gradients").get(i));
    }
    assertClose(
        layer.weights().toLayer().forward(input).toArray(), recorded.get("evaluation_output"));
  }

  private static void assertClose(float[] actual, JsonNode expected) {
    assertThat(actual).containsExactly(Shared.floats(expected), within(2e-4f));
  }

  @Test
  void largeBatchesGiveTheSameBitsOnAnyNumberOfThreadsAndAsOneImageAtATime() {
    var random = new SplittableRandom(1);
    var shape = new ImageShape(2, 37, 41, 3);
    var convolution =
        new ConvolutionWeights(shape, 5, 2, DenseWeights.uniform(150, 19, Activation.RELU, random));
    var start =
        new NetworkWeights(
            List.of(
                convolution,
                DenseWeights.uniform(convolution.outputs(), 70, Activation.TANH, random)));
    Matrix input = KernelsTest.random(53, shape.size(), 2);
    for (int row = 1; row < input.rows(); row++) {
      System.arraycopy(input.data(), 0, input.data(), input.offset(row), 130 * row);
    }
    Matrix pull = KernelsTest.random(53, 70, 3);
    Callable<float[][]> whole =
        () -> {
          Network network = start.toNetwork();
          float[] outputs = network.forward(input).toArray();
          network.backward(Matrix.of(70, pull.toArray()));
          return new float[][] {outputs, network.parameters().getFirst().gradient().toArray()};
        };
    float[][] results = onThreads(1, whole);
    assertThat(onThreads(3, whole)).isDeepEqualTo(results);

    Network single = start.toNetwork();
    for (int row = 0; row < input.rows(); row++) {
      assertThat(single.forward(rowOf(input, row)).toArray())
          .containsExactly(Arrays.copyOfRange(results[0], 70 * row, 70 * row + 70));
      single.backward(rowOf(pull, row));
    }
    assertThat(single.parameters().getFirst().gradient().toArray())
        .containsExactly(results[1], within(1e-3f));
  }

  private static Matrix rowOf(Matrix matrix, int row) {
    float[] values = new float[matrix.columns()];
    matrix.copyRow(row, values, 0);
    return Matrix.of(values.length, values);
  }

  private static <T> T onThreads(int threads, Callable<T> work) {
    try (var pool = new ForkJoinPool(threads)) {
      var result = pool.submit(work);
      pool.close();
      return result.resultNow();
    }
  }
}
