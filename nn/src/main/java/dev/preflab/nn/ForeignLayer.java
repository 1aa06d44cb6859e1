package dev.preflab.nn;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A layer that something else computes, such as a user's Python code. It can be evaluated while
 * that lasts, but not trained, stored or exported.
 *
 * @param function maps unpadded rows of inputs to unpadded rows of outputs
 */
public record ForeignLayer(int inputs, int outputs, UnaryOperator<float[]> function)
    implements LayerWeights {
  @Override
  public Layer toLayer() {
    var output = new Matrix(0, outputs);
    return new Layer() {
      @Override
      public Matrix forward(Matrix input) {
        if (output.resize(input.rows()).rows() > 0) {
          output.setAll(function.apply(input.toArray()));
        }
        return output;
      }

      @Override
      public void backward(Matrix gradient) {
        throw new UnsupportedOperationException("a foreign layer has no gradient");
      }

      @Override
      public Matrix inputGradient(Matrix gradient) {
        throw new UnsupportedOperationException("a foreign layer has no gradient");
      }

      @Override
      public List<Parameter> parameters() {
        return List.of();
      }

      @Override
      public LayerWeights weights() {
        return ForeignLayer.this;
      }
    };
  }
}
