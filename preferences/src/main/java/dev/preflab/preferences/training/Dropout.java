package dev.preflab.preferences.training;

import dev.preflab.nn.Layer;
import dev.preflab.nn.LayerWeights;
import dev.preflab.nn.Matrix;
import dev.preflab.nn.Parameter;
import java.util.List;
import java.util.random.RandomGenerator;

/** A layer whose outputs are dropped at random in training. Its published weights drop nothing. */
final class Dropout implements Layer {
  private final Layer inner;
  private final float rate;
  private final RandomGenerator random;
  private final Matrix output;
  private final Matrix mask;

  Dropout(LayerWeights start, double rate, RandomGenerator random) {
    inner = start.toLayer();
    this.rate = (float) rate;
    this.random = random;
    output = new Matrix(0, start.outputs());
    mask = new Matrix(0, start.outputs());
  }

  @Override
  public Matrix forward(Matrix input) {
    float[] whole = inner.forward(input).data();
    float[] factors = mask.resize(input.rows()).data();
    float[] kept = output.resize(input.rows()).data();
    for (int i = 0; i < output.offset(output.rows()); i++) {
      factors[i] = random.nextFloat() < rate ? 0 : 1 / (1 - rate);
      kept[i] = whole[i] * factors[i];
    }
    return output;
  }

  @Override
  public void backward(Matrix gradient) {
    for (int i = 0; i < gradient.offset(gradient.rows()); i++) {
      gradient.data()[i] *= mask.data()[i];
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
