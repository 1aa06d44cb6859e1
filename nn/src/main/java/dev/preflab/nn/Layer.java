package dev.preflab.nn;

import java.util.List;

/** One stage of a network. It owns its output, which the next forward pass overwrites. */
public interface Layer {
  Matrix forward(Matrix input);

  /**
   * Adds to the parameters' gradients, for the last forward pass.
   *
   * @param gradient the loss's gradient at the output; it is overwritten
   */
  void backward(Matrix gradient);

  /** Returns the loss's gradient at the input, after {@link #backward} on the same matrix. */
  Matrix inputGradient(Matrix gradient);

  /**
   * Returns the loss's gradient at the input, in place of {@link #backward}. The parameters'
   * gradients must be zero, and stay so.
   */
  default Matrix inputGradientOnly(Matrix gradient) {
    backward(gradient);
    parameters().forEach(parameter -> parameter.gradient().clear());
    return inputGradient(gradient);
  }

  List<Parameter> parameters();

  /** Returns a copy of the weights that a forward pass would use now. */
  LayerWeights weights();
}
