package dev.preflab.nn;

/**
 * One thread's part of a convolution: some images of a batch, as matrix products over their
 * patches. Most of a screen is background, so a patch that equals the first image's at the same
 * place takes that one's result, and gives it its gradient.
 */
final class ConvolutionShare {
  /** Patches in one product: few enough to stay in cache, and whole tiles of either height. */
  private static final int CHUNK = 96;

  private final Patches patches;
  private final Matrix rows;
  private final Matrix results;
  private final Matrix firstImageGradient;
  private final Matrix weightGradient;

  /**
   * The first {@code computed} patches are multiplied, the first image's first; the rest are
   * copies.
   */
  private int[] order = new int[0];

  private int computed;
  private int total;

  ConvolutionShare(Patches patches, Matrix weights) {
    this.patches = patches;
    rows = new Matrix(0, weights.rows());
    results = new Matrix(0, weights.columns());
    firstImageGradient = new Matrix(0, weights.columns());
    weightGradient = new Matrix(weights.rows(), weights.columns());
  }

  /** Takes on the images from {@code first} up to {@code end}. */
  void choose(Matrix input, int first, int end) {
    total = (end - first) * patches.perImage();
    if (order.length < total) {
      order = new int[total];
    }
    computed = 0;
    for (int image = first, lastCopy = total; image < end; image++) {
      for (int place = 0; place < patches.perImage(); place++) {
        boolean copy = image > first && patches.match(input, image, first, place);
        order[copy ? --lastCopy : computed++] = image * patches.perImage() + place;
      }
    }
  }

  void forward(Matrix input, Matrix weights, Matrix bias, Activation activation, Matrix output) {
    for (int first = 0; first < computed; first += CHUNK) {
      int count = resize(computed - first);
      for (int row = 0; row < count; row++) {
        patches.read(input, order[first + row], rows, row);
      }
      Kernels.BEST.multiply(rows, false, weights, bias, results);
      Kernels.BEST.activate(activation, results);
      for (int row = 0; row < count; row++) {
        patches.writeResult(results, row, output, order[first + row]);
      }
    }
    for (int copy = computed; copy < total; copy++) {
      patches.copyResult(output, order[0] / patches.perImage(), order[copy]);
    }
  }

  /** Finds this share's {@link #weightGradient}, given the gradient before the activation. */
  void backward(Matrix input, Matrix gradient) {
    firstImageGradient.resize(Math.min(total, patches.perImage()));
    for (int place = 0; place < firstImageGradient.rows(); place++) {
      patches.readResult(gradient, order[place], firstImageGradient, place);
    }
    for (int copy = computed; copy < total; copy++) {
      patches.addResult(gradient, order[copy], firstImageGradient);
    }
    weightGradient.clear();
    for (int first = 0; first < computed; first += CHUNK) {
      int count = resize(computed - first);
      for (int row = 0; row < count; row++) {
        patches.read(input, order[first + row], rows, row);
        if (first + row < patches.perImage()) {
          firstImageGradient.copyRow(first + row, results.data(), results.offset(row));
        } else {
          patches.readResult(gradient, order[first + row], results, row);
        }
      }
      weightGradient.addTransposedProduct(rows, results);
    }
  }

  Matrix weightGradient() {
    return weightGradient;
  }

  void addInputGradient(
      Matrix gradient, Matrix transposedWeights, Matrix zeros, Matrix inputGradient) {
    for (int first = 0; first < total; first += CHUNK) {
      int count = resize(total - first);
      for (int row = 0; row < count; row++) {
        patches.readResult(gradient, order[0] + first + row, results, row);
      }
      Kernels.BEST.multiply(results, false, transposedWeights, zeros, rows);
      for (int row = 0; row < count; row++) {
        patches.addBack(rows, row, inputGradient, order[0] + first + row);
      }
    }
  }

  private int resize(int left) {
    return results.resize(rows.resize(Math.min(CHUNK, left)).rows()).rows();
  }
}
