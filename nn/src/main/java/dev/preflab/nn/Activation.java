package dev.preflab.nn;

/** What a layer applies to each of its outputs. All map zero to zero, which keeps padding clean. */
public enum Activation {
  IDENTITY,
  RELU,
  TANH,
  /** A ReLU whose negative side has the slope {@link #LEAK}. */
  LEAKY_RELU;

  public static final float LEAK = 0.01f;
}
