package dev.preflab.nn;

import java.util.List;

/**
 * Divides each row by its root mean square (Zhang and Sennrich, 2019), with no learned gain. After
 * a ReLU it keeps the zeros, which products skip. It has no stored form, so it suits only networks
 * that are never published, such as a critic.
 */
public final class RmsNorm implements Layer {
  private static final float EPSILON = 1e-6f;

  private final Matrix output;
  private float[] factors = new float[0];
  private float[] overlaps = new float[0];

  public RmsNorm(int width) {
    output = new Matrix(0, width);
  }

  @Override
  public Matrix forward(Matrix input) {
    if (factors.length < input.rows()) {
      factors = new float[input.rows()];
      overlaps = new float[input.rows()];
    }
    Kernels.BEST.rowProducts(input, input, factors);
    float[] values = input.data();
    float[] results = output.resize(input.rows()).data();
    for (int row = 0; row < input.rows(); row++) {
      float factor = 1 / (float) Math.sqrt(factors[row] / input.columns() + EPSILON);
      factors[row] = factor;
      for (int i = input.offset(row), end = i + input.columns(); i < end; i++) {
        results[i] = factor * values[i];
      }
    }
    return output;
  }

  @Override
  public void backward(Matrix gradient) {
    Kernels.BEST.rowProducts(gradient, output, overlaps);
    float[] slopes = gradient.data();
    float[] results = output.data();
    for (int row = 0; row < gradient.rows(); row++) {
      float factor = factors[row];
      float along = overlaps[row] / gradient.columns();
      for (int i = gradient.offset(row), end = i + gradient.columns(); i < end; i++) {
        slopes[i] = factor * (slopes[i] - along * results[i]);
      }
    }
  }

  @Override
  public Matrix inputGradient(Matrix gradient) {
    return gradient;
  }

  @Override
  public List<Parameter> parameters() {
    return List.of();
  }

  @Override
  public LayerWeights weights() {
    throw new UnsupportedOperationException("a normalised network is never published");
  }
}
