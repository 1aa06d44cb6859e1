package dev.preflab.nn;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The kernels in plain loops: the check on the vector ones, and the fallback without them. */
final class ScalarKernels implements Kernels {
  @Override
  public int lanes() {
    return 1;
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Only the very same buffer means "accumulate".
  public void multiply(
      Matrix a, boolean transposeA, Matrix b, Matrix start, Matrix c, int firstRow, int endRow) {
    float[] right = b.data();
    float[] out = c.data();
    for (int row = firstRow; row < endRow; row++) {
      if (start != c) {
        c.setRow(row, start.data(), 0);
      }
      int to = c.offset(row);
      for (int k = 0; k < b.rows(); k++) {
        float left = transposeA ? a.get(k, row) : a.get(row, k);
        int from = b.offset(k);
        for (int column = 0; column < c.columns(); column++) {
          out[to + column] += left * right[from + column];
        }
      }
    }
  }

  @Override
  public void gatherRuns(
      float[] source, int from, int[] offsets, int length, float[] target, int at) {
    for (int run = 0; run < offsets.length; run++) {
      System.arraycopy(source, from + offsets[run], target, at + run * length, length);
    }
  }

  @Override
  public boolean runsMatch(float[] values, int first, int second, int[] offsets, int length) {
    return IntStream.of(offsets)
        .allMatch(
            offset ->
                Arrays.equals(
                    values,
                    first + offset,
                    first + offset + length,
                    values,
                    second + offset,
                    second + offset + length));
  }

  @Override
  public void addRuns(float[] source, int from, int[] offsets, int length, float[] target, int at) {
    for (int run = 0; run < offsets.length; run++) {
      for (int i = 0; i < length; i++) {
        target[at + offsets[run] + i] += source[from + run * length + i];
      }
    }
  }

  @Override
  public void activate(Activation activation, Matrix values) {
    float[] data = values.data();
    for (int i = 0; i < values.end(); i++) {
      data[i] =
          switch (activation) {
            case IDENTITY -> data[i];
            case RELU -> Math.max(0, data[i]);
            case TANH -> (float) Math.tanh(data[i]);
            case LEAKY_RELU -> data[i] > 0 ? data[i] : Activation.LEAK * data[i];
          };
    }
  }

  @Override
  public void backpropagate(Activation activation, Matrix outputs, Matrix gradient, Matrix rowSum) {
    for (int row = 0; row < gradient.rows(); row++) {
      for (int column = 0; column < gradient.columns(); column++) {
        float output = outputs.get(row, column);
        float slope =
            switch (activation) {
              case IDENTITY -> 1;
              case RELU -> output > 0 ? 1 : 0;
              case TANH -> 1 - output * output;
              case LEAKY_RELU -> output > 0 ? 1 : Activation.LEAK;
            };
        gradient.set(row, column, gradient.get(row, column) * slope);
        rowSum.add(0, column, gradient.get(row, column));
      }
    }
  }

  @Override
  public void rowProducts(Matrix a, Matrix b, float[] products) {
    for (int row = 0; row < a.rows(); row++) {
      products[row] = 0;
      for (int column = 0; column < a.columns(); column++) {
        products[row] += a.get(row, column) * b.get(row, column);
      }
    }
  }

  @Override
  public void addSquaredRows(Matrix values, float[] weights, float[] sums) {
    for (int row = 0; row < values.rows(); row++) {
      for (int column = 0; column < values.columns(); column++) {
        sums[column] += weights[row] * values.get(row, column) * values.get(row, column);
      }
    }
  }

  @Override
  public void addSquares(float[] values, int end, float[] sums) {
    for (int i = 0; i < end; i++) {
      sums[i % BLOCK] += values[i] * values[i];
    }
  }

  @Override
  public void adam(
      float[] weights, float[] gradient, float[] mean, float[] variance, int end, AdamStep step) {
    for (int i = 0; i < end; i++) {
      float g = gradient[i] * step.gradientScale + weights[i] * step.weightDecay;
      mean[i] = AdamStep.BETA1 * mean[i] + AdamStep.MEAN_RATE * g + AdamStep.FLUSH - AdamStep.FLUSH;
      variance[i] =
          AdamStep.BETA2 * variance[i]
              + AdamStep.VARIANCE_RATE * g * g
              + AdamStep.FLUSH
              - AdamStep.FLUSH;
      weights[i] -= step.stepSize * mean[i] / ((float) Math.sqrt(variance[i]) + step.epsilon);
      gradient[i] = 0;
    }
  }
}
