package dev.preflab.nn;

import java.util.List;
import java.util.random.RandomGenerator;

/** A layer whose outputs are dropped at random in training. Its published weights drop nothing. */
public final class Dropout implements Layer {
  private final Layer inner;
  private final float rate;
  private final RandomGenerator random;
  private final Matrix output;
  private final Matrix mask;

  /** Returns the layer with dropout, or as it is at a rate of 0. */
  public static Layer of(Layer inner, double rate, RandomGenerator random) {
    return rate > 0 ? new Dropout(inner, rate, random) : inner;
  }

  private Dropout(Layer inner, double rate, RandomGenerator random) {
    this.inner = inner;
    this.rate = (float) rate;
    this.random = random;
    int outputs = inner.weights().outputs();
    output = new Matrix(0, outputs);
    mask = new Matrix(0, outputs);
  }

  @Override
  public Matrix forward(Matrix input) {
    float[] whole = inner.forward(input).data();
    float[] factors = mask.resize(input.rows()).data();
    float[] kept = output.resize(input.rows()).data();
    // Looked up, since a branch on a coin's toss is mispredicted half of the time.
    float[] choices = {1 / (1 - rate), 0};
    for (int row = 0; row < output.rows(); row++) {
      for (int i = output.offset(row), end = i + output.columns(); i < end; i++) {
        factors[i] = choices[Float.floatToRawIntBits(random.nextFloat() - rate) >>> 31];
        kept[i] = whole[i] * factors[i];
      }
    }
    return output;
  }

  @Override
  public void backward(Matrix gradient) {
    float[] slopes = gradient.data();
    float[] factors = mask.data();
    for (int i = 0, end = gradient.offset(gradient.rows()); i < end; i++) {
      slopes[i] *= factors[i];
    }
    inner.backward(gradient);
  }

  @Override
  public Matrix inputGradient(Matrix gradient) {
    return inner.inputGradient(gradient);
  }

  @Override
  public List<Parameter> parameters() {
    return inner.parameters();
  }

  @Override
  public LayerWeights weights() {
    return inner.weights();
  }
}
