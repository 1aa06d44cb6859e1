package dev.preflab.nn;

import java.util.function.Function;

/**
 * The first layer for rows that hold an image and then some other columns: convolutions read the
 * image, and the other columns follow their output unchanged.
 */
public record ImageBranchWeights(NetworkWeights convolutions, int passed) implements LayerWeights {
  public ImageBranchWeights {
    if (passed < 0 || !(convolutions.layers().getFirst() instanceof ConvolutionWeights)) {
      throw new IllegalArgumentException("an image branch starts with a convolution");
    }
  }

  @Override
  public int inputs() {
    return convolutions.inputs() + passed;
  }

  @Override
  public int outputs() {
    return convolutions.outputs() + passed;
  }

  @Override
  public Layer toLayer() {
    return toLayer(LayerWeights::toLayer);
  }

  /** Returns a working layer whose convolutions are made in another way, as with batch norm. */
  public Layer toLayer(Function<LayerWeights, Layer> maker) {
    return new ImageBranch(this, new Network(convolutions.layers().stream().map(maker).toList()));
  }
}
