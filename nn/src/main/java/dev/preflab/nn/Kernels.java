package dev.preflab.nn;

/** The inner loops, in a vector and a scalar version. The choice is made once. */
interface Kernels {
  /** The rows that a product computes at once. */
  int TILE_ROWS = 4;

  /** Every array's length is a multiple of this: four of the widest vectors. */
  int BLOCK = 64;

  Kernels BEST = KernelChoice.choose();

  /** Returns how many floats one instruction handles. */
  int lanes();

  /**
   * Sets {@code c = start + a × b}, with {@code a} transposed on request. The start is {@code c}
   * itself, or else one row that stands for all.
   */
  void multiply(Matrix a, boolean transposeA, Matrix b, Matrix start, Matrix c);

  /** Applies the activation in place. */
  void activate(Activation activation, Matrix values);

  /** Multiplies the gradient by the activation's slope, and adds its rows to {@code rowSum}. */
  void backpropagate(Activation activation, Matrix outputs, Matrix gradient, Matrix rowSum);

  /**
   * Adds the square of value i to {@code sums[i % BLOCK]}, an order that suits any vector width.
   */
  void addSquares(float[] values, float[] sums);

  /** Takes one Adam step, and zeroes the gradient. */
  void adam(float[] weights, float[] gradient, float[] mean, float[] variance, AdamStep step);
}
