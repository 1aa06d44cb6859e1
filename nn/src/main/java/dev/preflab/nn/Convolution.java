package dev.preflab.nn;

import java.util.ArrayList;
import java.util.List;

/**
 * A convolution with its activation. The images of a batch are shared out by their number alone,
 * and the shares' gradients are added in order, so threads change no result.
 */
final class Convolution implements Layer {
  private static final int MOST_SHARES = 16;

  /** A share's first image is computed whole, so the others should far outnumber it. */
  private static final int IMAGES_PER_SHARE = 32;

  private final ConvolutionWeights start;
  private final Activation activation;
  private final Patches patches;
  private final Parameter weight;
  private final Parameter bias;
  private final Matrix output;
  private final Matrix columnSums;
  private final Matrix inputGradient;
  private final Matrix transposed;
  private final Matrix zeros;
  private final List<ConvolutionShare> shares = new ArrayList<>();
  private int sharesInUse;
  private Matrix input;

  Convolution(ConvolutionWeights start) {
    this.start = start;
    DenseWeights filters = start.filters();
    activation = filters.activation();
    patches = new Patches(start);
    weight = Parameter.of(filters.outputs(), filters.weights());
    bias = Parameter.of(filters.outputs(), filters.bias());
    output = new Matrix(0, start.outputs());
    columnSums = new Matrix(1, start.outputs());
    inputGradient = new Matrix(0, start.inputs());
    transposed = new Matrix(0, filters.inputs());
    zeros = new Matrix(1, filters.inputs());
    input = inputGradient;
  }

  /** Reads only the image, so a row may have more columns after it. */
  @Override
  public Matrix forward(Matrix newInput) {
    input = newInput;
    int images = output.resize(input.rows()).rows();
    sharesInUse =
        Shares.among(
            Math.min(MOST_SHARES, images / IMAGES_PER_SHARE),
            (long) images * output.columns() * weight.values().rows());
    while (shares.size() < sharesInUse) {
      shares.add(new ConvolutionShare(patches, weight.values()));
    }
    Shares.run(
        sharesInUse,
        i -> {
          shares.get(i).choose(input, i * images / sharesInUse, (i + 1) * images / sharesInUse);
          shares.get(i).forward(input, weight.values(), bias.values(), activation, output);
        });
    return output;
  }

  @Override
  public void backward(Matrix gradient) {
    Kernels.BEST.backpropagate(activation, output, gradient, columnSums.clear());
    int filters = bias.values().columns();
    for (int first = 0; first < columnSums.columns(); first += filters) {
      for (int filter = 0; filter < filters; filter++) {
        bias.gradient().add(0, filter, columnSums.get(0, first + filter));
      }
    }
    Shares.run(sharesInUse, i -> shares.get(i).backward(input, gradient));
    shares.subList(0, sharesInUse).forEach(share -> weight.gradient().add(share.weightGradient()));
  }

  @Override
  public Matrix inputGradient(Matrix gradient) {
    weight.values().transposeInto(transposed.resize(bias.values().columns()));
    inputGradient.resize(gradient.rows()).clear();
    Shares.run(
        sharesInUse,
        i -> shares.get(i).addInputGradient(gradient, transposed, zeros, inputGradient));
    return inputGradient;
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(weight, bias);
  }

  @Override
  public ConvolutionWeights weights() {
    return start.with(
        new DenseWeights(weight.values().toArray(), bias.values().toArray(), activation));
  }
}
