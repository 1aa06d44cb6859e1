package dev.preflab.nn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class KernelsTest {
  private final Kernels vector = new VectorKernels();
  private final Kernels scalar = new ScalarKernels();

  static Matrix random(int rows, int columns, long seed) {
    var random = new SplittableRandom(seed);
    var matrix = new Matrix(rows, columns);
    for (int i = 0; i < rows * columns; i++) {
      matrix.set(i / columns, i % columns, (float) random.nextGaussian());
    }
    return matrix;
  }

  @Test
  void vectorKernelsAreChosenWhereTheyExist() {
    assertThat(Kernels.BEST).isInstanceOf(VectorKernels.class);
  }

  @ParameterizedTest
  @CsvSource({"1,1,1", "13,7,5", "5,207,13", "207,13,70", "64,64,64", "3,300,207", "29,131,256"})
  void productsAgreeAtAwkwardSizes(int rows, int depth, int columns) {
    for (boolean transposed : new boolean[] {false, true}) {
      Matrix a = transposed ? random(depth, rows, 1) : random(rows, depth, 1);
      Matrix b = random(depth, columns, 2);
      Matrix bias = random(1, columns, 3);
      Matrix expected = new Matrix(rows, columns);
      Matrix actual = new Matrix(rows, columns);
      scalar.multiply(a, transposed, b, bias, expected);
      vector.multiply(a, transposed, b, bias, actual);
      scalar.multiply(a, transposed, b, expected, expected);
      vector.multiply(a, transposed, b, actual, actual);
      assertThat(actual.toArray()).containsExactly(expected.toArray(), within(2e-4f));
    }
  }

  /** Whichever way a product is computed, and however its rows are shared, its sums are these. */
  @ParameterizedTest
  @CsvSource({"1,1,64", "7,64,64", "13,65,200", "331,167,129", "9,33,330", "333,70,1", "6,5,24"})
  void productsAreSummedInOrder(int rows, int depth, int columns) {
    for (boolean transposed : new boolean[] {false, true}) {
      for (Activation zeroing : List.of(Activation.IDENTITY, Activation.RELU)) {
        Matrix a = transposed ? random(depth, rows, 1) : random(rows, depth, 1);
        scalar.activate(zeroing, a);
        Matrix b = random(depth, columns, 2);
        Matrix actual = random(rows, columns, 3);
        Matrix expected = random(rows, columns, 3);
        for (int i = 0; i < rows * columns * depth; i++) {
          int row = i / depth / columns;
          int column = i / depth % columns;
          int k = i % depth;
          float left = transposed ? a.get(k, row) : a.get(row, k);
          expected.set(row, column, Math.fma(left, b.get(k, column), expected.get(row, column)));
        }
        int middle = rows / 2 / Kernels.TILE_ROWS * Kernels.TILE_ROWS;
        vector.multiply(a, transposed, b, actual, actual, middle, rows);
        vector.multiply(a, transposed, b, actual, actual, 0, middle);
        assertThat(actual.data()).as("with its padding").isEqualTo(expected.data());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 13, 64, 207})
  void rowProductsAgree(int columns) {
    float[] expected = new float[5];
    float[] actual = new float[5];
    scalar.rowProducts(random(5, columns, 1), random(5, columns, 2), expected);
    vector.rowProducts(random(5, columns, 1), random(5, columns, 2), actual);
    assertThat(actual).containsExactly(expected, within(2e-5f));
  }

  @ParameterizedTest
  @EnumSource(Activation.class)
  void activationsAndTheirSlopesAgree(Activation activation) {
    List<float[]> results = new ArrayList<>();
    for (Kernels kernels : List.of(scalar, vector)) {
      Matrix values = random(13, 207, 4);
      for (int i = 0; i < 200; i++) {
        values.set(0, i, (i - 100) / 8f);
      }
      Matrix gradient = random(13, 207, 5);
      Matrix sums = random(1, 207, 6);
      kernels.activate(activation, values);
      kernels.backpropagate(activation, values, gradient, sums);
      results.addAll(List.of(values.toArray(), gradient.toArray(), sums.toArray()));
    }
    assertThat(results.get(3)).containsExactly(results.get(0), within(5e-7f));
    assertThat(results.get(4)).containsExactly(results.get(1), within(5e-6f));
    assertThat(results.get(5)).containsExactly(results.get(2), within(2e-5f));
  }

  @Test
  void adamAndSquaresAgree() {
    List<float[]> results = new ArrayList<>();
    for (Kernels kernels : List.of(scalar, vector)) {
      var step = new AdamStep();
      step.gradientScale = 0.5f;
      step.weightDecay = 0.1f;
      step.stepSize = 0.01f;
      step.epsilon = 1e-6f;
      float[] weights = random(13, 7, 7).data();
      float[] gradient = random(13, 7, 8).data();
      float[] squares = new float[Kernels.BLOCK];
      kernels.addSquares(gradient, gradient.length, squares);
      kernels.adam(
          weights,
          gradient,
          new float[weights.length],
          new float[weights.length],
          weights.length,
          step);
      assertThat(gradient).containsOnly(0f);
      results.addAll(List.of(weights, squares));
    }
    assertThat(results.get(2)).containsExactly(results.get(0), within(1e-6f));
    assertThat(results.get(3)).containsExactly(results.get(1), within(1e-5f));
  }

  @Test
  void distinctRowsNumberEqualRowsAlike() {
    var rows = new DistinctRows(3);
    Map<List<Float>, Integer> expected = new HashMap<>();
    var random = new SplittableRandom(1);
    for (int i = 0; i < 5000; i++) {
      float[] row = {random.nextInt(9), random.nextInt(9), random.nextInt(9)};
      assertThat(rows.add(row, 0))
          .isEqualTo(
              expected.computeIfAbsent(List.of(row[0], row[1], row[2]), _ -> expected.size()));
    }
  }
}
