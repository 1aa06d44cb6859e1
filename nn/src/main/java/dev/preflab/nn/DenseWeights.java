package dev.preflab.nn;

import java.util.Arrays;
import java.util.random.RandomGenerator;

/**
 * The layer {@code activation(x × weights + bias)}.
 *
 * @param weights row-major, [input][output]
 */
public record DenseWeights(float[] weights, float[] bias, Activation activation)
    implements LayerWeights {
  public DenseWeights {
    if (bias.length == 0 || weights.length == 0 || weights.length % bias.length != 0) {
      throw new IllegalArgumentException(
          weights.length + " weights do not fit " + bias.length + " outputs");
    }
  }

  /** Draws weights and biases as PyTorch's linear layer does. */
  public static DenseWeights uniform(
      int inputs, int outputs, Activation activation, RandomGenerator random) {
    float bound = (float) (1 / Math.sqrt(inputs));
    return new DenseWeights(
        draw(inputs * outputs, bound, random), draw(outputs, bound, random), activation);
  }

  private static float[] draw(int count, float bound, RandomGenerator random) {
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = random.nextFloat(-bound, bound);
    }
    return values;
  }

  /** Draws orthogonal rows or columns of length {@code gain}, with no bias, as is usual in PPO. */
  public static DenseWeights orthogonal(
      int inputs, int outputs, double gain, Activation activation, RandomGenerator random) {
    double[][] basis = new double[Math.min(inputs, outputs)][Math.max(inputs, outputs)];
    float[] weights = new float[inputs * outputs];
    for (int i = 0; i < basis.length; i++) {
      double[] vector = basis[i];
      Arrays.setAll(vector, k -> random.nextGaussian());
      // Far fewer random vectors than dimensions are as good as orthogonal already.
      boolean sparse = vector.length > 2048 && vector.length > 4 * basis.length;
      for (int j = 0; j < i && !sparse; j++) {
        double[] earlier = basis[j];
        double overlap = dot(vector, earlier);
        Arrays.setAll(vector, k -> vector[k] - overlap * earlier[k]);
      }
      double length = Math.sqrt(dot(vector, vector));
      for (int k = 0; k < vector.length; k++) {
        vector[k] /= length;
        weights[inputs < outputs ? i * outputs + k : k * outputs + i] = (float) (gain * vector[k]);
      }
    }
    return new DenseWeights(weights, new float[outputs], activation);
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  @Override
  public int inputs() {
    return weights.length / bias.length;
  }

  @Override
  public int outputs() {
    return bias.length;
  }

  @Override
  public Layer toLayer() {
    return new Dense(this);
  }
}
