package dev.preflab.nn;

/** A layer at rest: what is published, stored and exported. Its arrays are never changed. */
public sealed interface LayerWeights permits DenseWeights, ConvolutionWeights, ImageBranchWeights {
  int inputs();

  int outputs();

  /** Returns a working layer that starts from a copy of these weights. */
  Layer toLayer();
}
