package dev.preflab.nn;

import java.util.List;

/** A fully connected layer with its activation. */
final class Dense implements Layer {
  private final Parameter weight;
  private final Parameter bias;
  private final Activation activation;
  private final Matrix output;
  private final Matrix inputGradient;
  private final Matrix transposed;
  private final Matrix zeros;
  private Matrix input;

  Dense(DenseWeights start) {
    weight = new Parameter(start.inputs(), start.outputs());
    bias = new Parameter(1, start.outputs());
    weight.values().setAll(start.weights());
    bias.values().setAll(start.bias());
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
    Kernels.BEST.multiply(
        input, false, weight.values(), bias.values(), output.resize(input.rows()));
    Kernels.BEST.activate(activation, output);
    return output;
  }

  @Override
  public void backward(Matrix gradient) {
    Kernels.BEST.backpropagate(activation, output, gradient, bias.gradient());
    weight.gradient().addTransposedProduct(input, gradient);
  }

  @Override
  public Matrix inputGradient(Matrix gradient) {
    weight.values().transposeInto(transposed.resize(output.columns()));
    Kernels.BEST.multiply(
        gradient, false, transposed, zeros, inputGradient.resize(gradient.rows()));
    return inputGradient;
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
