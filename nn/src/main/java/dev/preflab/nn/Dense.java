package dev.preflab.nn;

import java.util.List;

/** A fully connected layer with its activation. */
final class Dense implements Layer {
  /** Sideways, fewer rows than this would leave most of each vector empty. */
  private static final int LEAST_SIDEWAYS_ROWS = 16;

  private final Parameter weight;
  private final Parameter bias;
  private final Activation activation;
  private final Matrix output;
  private final Matrix inputGradient;
  private final Matrix transposed;
  private final Matrix zeros;
  private Matrix input;
  private Matrix sidewaysGradient = new Matrix(0, 0);
  private Matrix sidewaysResult = sidewaysGradient;

  Dense(DenseWeights start) {
    weight = Parameter.of(start.outputs(), start.weights());
    bias = Parameter.of(start.outputs(), start.bias());
    activation = start.activation();
    output = new Matrix(0, start.outputs());
    inputGradient = new Matrix(0, start.inputs());
    transposed = new Matrix(0, start.inputs());
    zeros = new Matrix(1, start.inputs());
    input = zeros;
  }

  @Override
  public Matrix forward(Matrix newInput) {
    input = newInput;
    multiply(input, false, weight.values(), bias.values(), output.resize(input.rows()));
    Kernels.BEST.activate(activation, output);
    return output;
  }

  @Override
  public void backward(Matrix gradient) {
    Kernels.BEST.backpropagate(activation, output, gradient, bias.gradient());
    multiply(input, true, gradient, weight.gradient(), weight.gradient());
  }

  @Override
  public Matrix inputGradient(Matrix gradient) {
    int inputs = inputGradient.columns();
    if (4L * gradient.rows() * (inputs + output.columns()) < (long) inputs * output.columns()
        && gradient.rows() >= LEAST_SIDEWAYS_ROWS) {
      return inputGradientSideways(gradient);
    }
    weight.values().transposeInto(transposed.resize(output.columns()));
    multiply(gradient, false, transposed, zeros, inputGradient.resize(gradient.rows()));
    return inputGradient;
  }

  @Override
  public Matrix inputGradientOnly(Matrix gradient) {
    Kernels.BEST.backpropagate(activation, output, gradient, bias.gradient());
    bias.gradient().clear();
    return inputGradient(gradient);
  }

  /** Transposes the batch twice, where that is far less work than transposing the weights. */
  private Matrix inputGradientSideways(Matrix gradient) {
    if (sidewaysGradient.columns() != gradient.rows()) {
      int outputs = gradient.columns();
      int inputs = inputGradient.columns();
      int batchSize = gradient.rows();
      sidewaysGradient = new Matrix(outputs, batchSize);
      sidewaysResult = new Matrix(inputs, batchSize);
    }
    gradient.transposeInto(sidewaysGradient);
    multiply(weight.values(), false, sidewaysGradient, sidewaysResult.clear(), sidewaysResult);
    sidewaysResult.transposeInto(inputGradient.resize(gradient.rows()));
    return inputGradient;
  }

  /** Shares the rows of a large product among threads, which changes no sum. */
  private static void multiply(Matrix a, boolean transposeA, Matrix b, Matrix start, Matrix c) {
    int parts = Shares.among(Shares.threads(), (long) c.rows() * b.rows() * b.columns());
    if (parts == 1) {
      Kernels.BEST.multiply(a, transposeA, b, start, c);
      return;
    }
    int each = Kernels.TILE_ROWS * Math.ceilDiv(c.rows(), parts * Kernels.TILE_ROWS);
    Shares.run(
        Math.ceilDiv(c.rows(), each),
        part ->
            Kernels.BEST.multiply(
                a, transposeA, b, start, c, part * each, Math.min(c.rows(), (part + 1) * each)));
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(weight, bias);
  }

  @Override
  public DenseWeights weights() {
    return new DenseWeights(weight.values().toArray(), bias.values().toArray(), activation);
  }
}
