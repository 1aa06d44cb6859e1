package dev.preflab.nn;

import java.util.List;

/** A network at rest. It can be shared between threads; each makes its own {@link Network}. */
public record NetworkWeights(List<LayerWeights> layers) {
  public NetworkWeights {
    layers = List.copyOf(layers);
    if (layers.isEmpty()) {
      throw new IllegalArgumentException("a network needs a layer");
    }
    for (int i = 1; i < layers.size(); i++) {
      if (layers.get(i).inputs() != layers.get(i - 1).outputs()) {
        throw new IllegalArgumentException("layer " + i + " does not fit the one before it");
      }
    }
  }

  public int inputs() {
    return layers.getFirst().inputs();
  }

  public int outputs() {
    return layers.getLast().outputs();
  }

  public Network toNetwork() {
    return new Network(layers.stream().map(LayerWeights::toLayer).toList());
  }
}
