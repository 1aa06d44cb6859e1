package dev.preflab.nn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.preflab.testing.Shared;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

class GradientTest {
  private static final float STEP = 2e-3f;
  private final Matrix input = KernelsTest.random(5, 7, 1);
  private final Matrix pull = KernelsTest.random(5, 3, 2);

  private double loss(Network network) {
    return loss(network, input);
  }

  private double loss(Network network, Matrix rows) {
    float[] outputs = network.forward(rows).toArray();
    float[] weights = pull.toArray();
    return IntStream.range(0, outputs.length).mapToDouble(i -> outputs[i] * weights[i]).sum();
  }

  private static void check(Matrix values, float[] gradient, DoubleSupplier loss) {
    for (int i = 0; i < gradient.length; i++) {
      int row = i / values.columns();
      int column = i % values.columns();
      float own = values.get(row, column);
      values.set(row, column, own + STEP);
      double above = loss.getAsDouble();
      values.set(row, column, own - STEP);
      double below = loss.getAsDouble();
      values.set(row, column, own);
      assertThat((double) gradient[i]).isCloseTo((above - below) / (2 * STEP), within(3e-3));
    }
  }

  @ParameterizedTest
  @EnumSource(Activation.class)
  void denseLayersMatchFiniteDifferences(Activation activation) {
    var random = new SplittableRandom(3);
    var network =
        new NetworkWeights(
                List.of(
                    DenseWeights.uniform(7, 13, activation, random),
                    DenseWeights.uniform(13, 3, Activation.IDENTITY, random)))
            .toNetwork();
    network.forward(input);
    float[] atInput = network.backwardToInput(Matrix.of(3, pull.toArray())).toArray();
    network
        .parameters()
        .forEach(p -> check(p.values(), p.gradient().toArray(), () -> loss(network)));
    check(input, atInput, () -> loss(network));
  }

  @Test
  void normalisedLayersMatchFiniteDifferencesWithOrWithoutTheParametersGradients() {
    var random = new SplittableRandom(3);
    var network =
        new Network(
            List.of(
                DenseWeights.uniform(7, 21, Activation.TANH, random).toLayer(),
                new RmsNorm(21),
                DenseWeights.uniform(21, 3, Activation.IDENTITY, random).toLayer()));
    network.forward(input);
    float[] alone = network.inputGradientOnly(Matrix.of(3, pull.toArray())).toArray();
    assertThat(network.backwardToInput(Matrix.of(3, pull.toArray())).toArray()).isEqualTo(alone);
    network
        .parameters()
        .forEach(p -> check(p.values(), p.gradient().toArray(), () -> loss(network)));
    check(input, alone, () -> loss(network));
  }

  @ParameterizedTest
  @CsvSource({"1,5,7,3,3,2,false", "2,9,6,1,4,3,false", "1,6,5,2,2,1,true", "3,4,7,2,3,4,true"})
  void imageLayersMatchFiniteDifferences(
      int frames, int height, int width, int colours, int size, int stride, boolean normalised) {
    var shape = new ImageShape(frames, height, width, colours);
    var start =
        new ConvolutionWeights(
            shape,
            size,
            stride,
            DenseWeights.uniform(
                size * size * shape.channels(), 3, Activation.TANH, new SplittableRandom(6)));
    var draws = new SplittableRandom[1];
    Layer layer =
        Dropout.of(
            normalised ? new BatchNorm(start) : start.toLayer(), 0.3, () -> draws[0].nextLong());
    var network =
        new Network(
            List.of(
                layer,
                DenseWeights.uniform(
                        start.outputs(), 3, Activation.IDENTITY, new SplittableRandom(7))
                    .toLayer()));
    Matrix images = KernelsTest.random(5, shape.size(), 8);
    DoubleSupplier loss =
        () -> {
          draws[0] = new SplittableRandom(9);
          return loss(network, images);
        };
    assertThat(loss.getAsDouble()).isFinite();
    float[] atInput = network.backwardToInput(Matrix.of(3, pull.toArray())).toArray();
    network.parameters().forEach(p -> check(p.values(), p.gradient().toArray(), loss));
    check(images, atInput, loss);
  }

  @Test
  void anImageBranchPassesItsOtherColumnsOnAndMatchesFiniteDifferences() {
    var random = new SplittableRandom(10);
    var convolution =
        new ConvolutionWeights(
            new ImageShape(1, 2, 2, 1), 1, 1, DenseWeights.uniform(1, 2, Activation.TANH, random));
    var branch = new ImageBranchWeights(new NetworkWeights(List.of(convolution)), 3);
    assertThat(branch.toLayer().forward(input).get(4, 10)).isEqualTo(input.get(4, 6));
    var network =
        new NetworkWeights(
                List.of(branch, DenseWeights.uniform(11, 3, Activation.IDENTITY, random)))
            .toNetwork();
    network.forward(input);
    network.backward(Matrix.of(3, pull.toArray()));
    network
        .parameters()
        .forEach(p -> check(p.values(), p.gradient().toArray(), () -> loss(network)));
  }

  @Test
  void aLayerFarLargerThanItsBatchGivesTheSameInputGradientAsForEachRowAlone() {
    Layer layer =
        DenseWeights.uniform(301, 207, Activation.IDENTITY, new SplittableRandom(11)).toLayer();
    Matrix gradient = KernelsTest.random(19, 207, 12);
    float[] whole = layer.inputGradient(gradient).toArray();
    float[] row = new float[207];
    gradient.copyRow(18, row, 0);
    assertThat(whole)
        .hasSize(19 * 301)
        .endsWith(layer.inputGradient(Matrix.of(207, row)).toArray());
  }

  @Test
  void bayesByBackpropWithItsKlTermMatchesFiniteDifferences() {
    var layer =
        new BayesianDense(
            DenseWeights.uniform(7, 3, Activation.TANH, new SplittableRandom(4)), 0.3);
    var network = new Network(List.of(layer));
    DoubleSupplier objective =
        () -> {
          layer.sample(new SplittableRandom(5));
          double loss = loss(network);
          network.backward(Matrix.of(3, pull.toArray()));
          return loss + 0.25 * layer.finishGradient(0.25);
        };
    assertThat(objective.getAsDouble()).isFinite();
    List<float[]> gradients = layer.parameters().stream().map(p -> p.gradient().toArray()).toList();
    for (int i = 0; i < gradients.size(); i++) {
      check(layer.parameters().get(i).values(), gradients.get(i), objective);
    }
  }

  @Test
  @Tag("reference")
  void adamMatchesPyTorch() {
    List<JsonNode> cases =
        Shared.referenceJson("preference/adam.json")
            .get("cases")
            .valueStream()
            .filter(c -> c.get("optimizer").asString().equals("Adam"))
            .toList();
    assertThat(cases).isNotEmpty();
    for (JsonNode recorded : cases) {
      var parameter = new Parameter(1, recorded.get("weights").size());
      parameter.values().setAll(Shared.floats(recorded.get("weights")));
      var adam = new Adam(List.of(parameter), recorded.get("eps").asDouble());
      for (int step = 0; step < recorded.get("gradients").size(); step++) {
        parameter.gradient().setAll(Shared.floats(recorded.get("gradients").get(step)));
        adam.step(recorded.get("lr").asDouble(), recorded.get("weight_decay").asDouble(), 1);
        assertThat(parameter.values().toArray())
            .containsExactly(
                Shared.floats(recorded.get("weights_after_float32").get(step)), within(1e-6f));
      }
    }
  }
}
