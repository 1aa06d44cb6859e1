package dev.preflab.nn;

/** What a layer applies to each of its outputs. All map zero to zero, which keeps padding clean. */
public enum Activation {
  IDENTITY,
  RELU,
  TANH
}
