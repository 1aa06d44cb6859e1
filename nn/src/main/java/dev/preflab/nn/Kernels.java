package dev.preflab.nn;

/** The inner loops, in a vector and a scalar version. The choice is made once. */
interface Kernels {
  /** The rows that a product computes at once. */
  int TILE_ROWS = 6;

  /** Every array's length is a multiple of this: four of the widest vectors. */
  int BLOCK = 64;

  Kernels BEST = KernelChoice.choose();

  /** Returns how many floats one instruction handles. */
  int lanes();

  /**
   * Sets {@code c = start + a × b}, with {@code a} transposed on request. The start is {@code c}
   * itself, or else one row that stands for all.
   */
  default void multiply(Matrix a, boolean transposeA, Matrix b, Matrix start, Matrix c) {
    multiply(a, transposeA, b, start, c, 0, c.rows());
  }

  /** The same for some rows of {@code c}, from a multiple of {@link #TILE_ROWS} on. */
  void multiply(
      Matrix a, boolean transposeA, Matrix b, Matrix start, Matrix c, int firstRow, int endRow);

  /** Lays end to end the runs of one length that start at {@code from + offsets[i]}. */
  void gatherRuns(float[] source, int from, int[] offsets, int length, float[] target, int at);

  /** Says whether the runs from {@code first + offsets[i]} equal those from {@code second}. */
  boolean runsMatch(float[] values, int first, int second, int[] offsets, int length);

  /**
   * The reverse of gathering: adds runs that lie end to end to their places at {@code at +
   * offsets[i]}.
   */
  void addRuns(float[] source, int from, int[] offsets, int length, float[] target, int at);

  /** Applies the activation in place. */
  void activate(Activation activation, Matrix values);

  /** Multiplies the gradient by the activation's slope, and adds its rows to {@code rowSum}. */
  void backpropagate(Activation activation, Matrix outputs, Matrix gradient, Matrix rowSum);

  /** Writes the dot product of each row of {@code a} with the same row of {@code b}. */
  void rowProducts(Matrix a, Matrix b, float[] products);

  /** Adds the squares in each row, times the row's weight, to the sums. */
  void addSquaredRows(Matrix values, float[] weights, float[] sums);

  /**
   * Adds the square of value i to {@code sums[i % BLOCK]}, an order that suits any vector width.
   */
  void addSquares(float[] values, int end, float[] sums);

  /** Takes one Adam step, and zeroes the gradient. */
  void adam(
      float[] weights, float[] gradient, float[] mean, float[] variance, int end, AdamStep step);
}
