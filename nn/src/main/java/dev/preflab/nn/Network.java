package dev.preflab.nn;

import java.util.List;
import java.util.stream.Stream;

/** Layers in sequence, with their working buffers. One thread uses it at a time. */
public final class Network {
  private final Layer[] layers;

  public Network(List<? extends Layer> layers) {
    this.layers = layers.toArray(Layer[]::new);
  }

  /** Returns the outputs, which the next pass overwrites. With no layers, that is the input. */
  public Matrix forward(Matrix input) {
    Matrix values = input;
    for (Layer layer : layers) {
      values = layer.forward(values);
    }
    return values;
  }

  /** Adds to the parameters' gradients, given the loss's gradient at the last outputs. */
  public void backward(Matrix outputGradient) {
    Matrix _ = backward(outputGradient, 1);
  }

  /** Does what {@link #backward} does, and also returns the gradient at the input. */
  public Matrix backwardToInput(Matrix outputGradient) {
    return backward(outputGradient, 0);
  }

  /**
   * Returns only the gradient at the input. The parameters' gradients must be zero, and stay so.
   */
  public Matrix inputGradientOnly(Matrix outputGradient) {
    Matrix gradient = outputGradient;
    for (int i = layers.length - 1; i >= 0; i--) {
      gradient = layers[i].inputGradientOnly(gradient);
    }
    return gradient;
  }

  private Matrix backward(Matrix outputGradient, int lowestToPassOn) {
    Matrix gradient = outputGradient;
    for (int i = layers.length - 1; i >= 0; i--) {
      layers[i].backward(gradient);
      if (i >= lowestToPassOn) {
        gradient = layers[i].inputGradient(gradient);
      }
    }
    return gradient;
  }

  public List<Parameter> parameters() {
    return Stream.of(layers).flatMap(layer -> layer.parameters().stream()).toList();
  }

  /** Moves each parameter a share of the way to that of a network of the same shape. */
  public void moveTowards(Network other, double share) {
    List<Parameter> own = parameters();
    List<Parameter> goals = other.parameters();
    for (int i = 0; i < own.size(); i++) {
      own.get(i).values().moveTowards(goals.get(i).values(), (float) share);
    }
  }

  public boolean isEmpty() {
    return layers.length == 0;
  }

  /** Returns a copy of the weights that a forward pass would use now. */
  public List<LayerWeights> layerWeights() {
    return Stream.of(layers).map(Layer::weights).toList();
  }
}
