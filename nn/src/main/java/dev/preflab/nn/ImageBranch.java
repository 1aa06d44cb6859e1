package dev.preflab.nn;

import java.util.List;

/** The working form of {@link ImageBranchWeights}. */
final class ImageBranch implements Layer {
  private final Network convolutions;
  private final int imageSize;
  private final int passed;
  private final Matrix output;
  private final Matrix featureGradient;

  ImageBranch(ImageBranchWeights start, Network convolutions) {
    this.convolutions = convolutions;
    imageSize = start.convolutions().inputs();
    passed = start.passed();
    output = new Matrix(0, start.outputs());
    featureGradient = new Matrix(0, start.convolutions().outputs());
  }

  @Override
  public Matrix forward(Matrix input) {
    Matrix features = convolutions.forward(input);
    float[] values = output.resize(input.rows()).data();
    for (int row = 0; row < input.rows(); row++) {
      features.copyRow(row, values, output.offset(row));
      System.arraycopy(
          input.data(),
          input.offset(row) + imageSize,
          values,
          output.offset(row) + features.columns(),
          passed);
    }
    return output;
  }

  @Override
  public void backward(Matrix gradient) {
    featureGradient.resize(gradient.rows());
    for (int row = 0; row < gradient.rows(); row++) {
      featureGradient.setRow(row, gradient.data(), gradient.offset(row));
    }
    convolutions.backward(featureGradient);
  }

  @Override
  public Matrix inputGradient(Matrix gradient) {
    throw new UnsupportedOperationException("an image branch is a network's first layer");
  }

  @Override
  public List<Parameter> parameters() {
    return convolutions.parameters();
  }

  @Override
  public LayerWeights weights() {
    return new ImageBranchWeights(new NetworkWeights(convolutions.layerWeights()), passed);
  }
}
