package dev.preflab.nn;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The loops of {@link VectorKernels}. Each is short enough for the JIT to keep in registers. */
final class VectorLoops {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  static final int LANES = SPECIES.length();

  /** A row is summed in this many parts, whatever the width of a vector. */
  private static final int WIDEST = 16;

  /** Beyond this, tanh rounds to 1 in 32 bits. */
  private static final int TANH_LIMIT = Float.floatToIntBits(7.9f);

  private VectorLoops() {}

  static void gatherRuns(
      float[] source, int from, int[] offsets, int length, float[] target, int at) {
    for (int run = 0, to = at; run < offsets.length; run++, to += length) {
      if (length == LANES) {
        load(source, from + offsets[run]).intoArray(target, to);
      } else {
        System.arraycopy(source, from + offsets[run], target, to, length);
      }
    }
  }

  static boolean runsMatch(float[] values, int first, int second, int[] offsets, int length) {
    if (length == LANES) {
      // Many short runs, so one test serves them all.
      var differences = all(0).reinterpretAsInts();
      for (int offset : offsets) {
        differences =
            differences.or(
                load(values, first + offset)
                    .reinterpretAsInts()
                    .lanewise(
                        VectorOperators.XOR, load(values, second + offset).reinterpretAsInts()));
      }
      return differences.eq(0).allTrue();
    }
    for (int offset : offsets) {
      if (!Arrays.equals(
          values,
          first + offset,
          first + offset + length,
          values,
          second + offset,
          second + offset + length)) {
        return false;
      }
    }
    return true;
  }

  static void addRuns(float[] source, int from, int[] offsets, int length, float[] target, int at) {
    for (int run = 0, start = from; run < offsets.length; run++, start += length) {
      int to = at + offsets[run];
      int i = 0;
      for (; i + LANES <= length; i += LANES) {
        load(target, to + i).add(load(source, start + i)).intoArray(target, to + i);
      }
      for (; i < length; i++) {
        target[to + i] += source[start + i];
      }
    }
  }

  static void relu(float[] data, int end) {
    for (int i = 0; i < end; i += LANES) {
      // Negative floats are negative integers, and the integer maximum is one instruction.
      load(data, i).reinterpretAsInts().max(0).reinterpretAsFloats().intoArray(data, i);
    }
  }

  /** A minimax rational function of degree 9 over 8, within a few units in the last place. */
  static void tanh(float[] data, int end) {
    for (int i = 0; i < end; i += LANES) {
      // Limits the magnitude on the bits, since the float minimum takes many instructions.
      var bits = load(data, i).reinterpretAsInts();
      var x =
          bits.and(Integer.MAX_VALUE)
              .min(TANH_LIMIT)
              .or(bits.and(Integer.MIN_VALUE))
              .reinterpretAsFloats();
      var square = x.mul(x);
      var top = square.fma(all(1.540718e-8f), all(2.2008713e-5f)).fma(square, all(0.0035781215f));
      top = top.fma(square, all(0.13449891f)).fma(square, all(1)).mul(x);
      var bottom =
          square.fma(all(8.5904276e-7f), all(3.4222193e-4f)).fma(square, all(0.026188936f));
      bottom = bottom.fma(square, all(0.4678322f)).fma(square, all(1));
      top.div(bottom).intoArray(data, i);
    }
  }

  /** Shrinks each value whose gate is not positive: both the leaky ReLU and its slope. */
  static void leak(float[] gates, float[] values, int end) {
    for (int i = 0; i < end; i += LANES) {
      var value = load(values, i);
      value
          .blend(value.mul(Activation.LEAK), load(gates, i).compare(VectorOperators.LE, 0))
          .intoArray(values, i);
    }
  }

  static void reluSlope(float[] outputs, float[] gradient, int end) {
    for (int i = 0; i < end; i += LANES) {
      load(gradient, i)
          .blend(0, load(outputs, i).compare(VectorOperators.LE, 0))
          .intoArray(gradient, i);
    }
  }

  static void tanhSlope(float[] outputs, float[] gradient, int end) {
    for (int i = 0; i < end; i += LANES) {
      var output = load(outputs, i);
      load(gradient, i).mul(all(1).sub(output.mul(output))).intoArray(gradient, i);
    }
  }

  /** Adds row k, times {@code factors[k * factorStep]}, to the sums. */
  static void addRows(
      float[] values,
      int from,
      int stride,
      int rows,
      int columns,
      float[] factors,
      int factorStep,
      float[] sums) {
    // Four sums at once hide each other's latency. Those beyond the end repeat the last.
    int last = (columns - 1) / LANES * LANES;
    for (int first = 0; first < columns; first += 4 * LANES) {
      int second = Math.min(first + LANES, last);
      int third = Math.min(first + 2 * LANES, last);
      int fourth = Math.min(first + 3 * LANES, last);
      var sum0 = load(sums, first);
      var sum1 = load(sums, second);
      var sum2 = load(sums, third);
      var sum3 = load(sums, fourth);
      for (int k = 0, at = from; k < rows; k++, at += stride) {
        var factor = all(factors[k * factorStep]);
        sum0 = factor.fma(load(values, at + first), sum0);
        sum1 = factor.fma(load(values, at + second), sum1);
        sum2 = factor.fma(load(values, at + third), sum2);
        sum3 = factor.fma(load(values, at + fourth), sum3);
      }
      sum0.intoArray(sums, first);
      sum1.intoArray(sums, second);
      sum2.intoArray(sums, third);
      sum3.intoArray(sums, fourth);
    }
  }

  static void rowProducts(Matrix a, Matrix b, float[] products) {
    float[] left = a.data();
    float[] right = b.data();
    float[] sums = new float[WIDEST];
    int whole = a.columns() / WIDEST * WIDEST;
    for (int row = 0; row < a.rows(); row++) {
      int at = a.offset(row);
      for (int lane = 0; lane < WIDEST; lane += LANES) {
        var sum = all(0);
        for (int i = lane; i < whole; i += WIDEST) {
          sum = load(left, at + i).fma(load(right, at + i), sum);
        }
        sum.intoArray(sums, lane);
      }
      float total = 0;
      for (int i = 0; i < WIDEST; i += 4) {
        total += (sums[i] + sums[i + 1]) + (sums[i + 2] + sums[i + 3]);
      }
      for (int i = at + whole; i < at + a.columns(); i++) {
        total += left[i] * right[i];
      }
      products[row] = total;
    }
  }

  static void addSquaredRows(Matrix values, float[] weights, float[] sums) {
    float[] data = values.data();
    int last = values.paddedColumns() - LANES;
    for (int first = 0; first <= last; first += 2 * LANES) {
      int second = Math.min(first + LANES, last);
      var low = load(sums, first);
      var high = load(sums, second);
      for (int row = 0, at = 0; row < values.rows(); row++, at += values.stride()) {
        var weight = all(weights[row]);
        var one = load(data, at + first);
        var other = load(data, at + second);
        low = one.mul(weight).fma(one, low);
        high = other.mul(weight).fma(other, high);
      }
      low.intoArray(sums, first);
      high.intoArray(sums, second);
    }
  }

  static void addSquares(float[] values, int end, float[] sums) {
    for (int lane = 0; lane < Kernels.BLOCK / 2; lane += LANES) {
      var low = load(sums, lane);
      var high = load(sums, lane + Kernels.BLOCK / 2);
      for (int i = lane; i < end; i += Kernels.BLOCK) {
        var first = load(values, i);
        var second = load(values, i + Kernels.BLOCK / 2);
        low = first.fma(first, low);
        high = second.fma(second, high);
      }
      low.intoArray(sums, lane);
      high.intoArray(sums, lane + Kernels.BLOCK / 2);
    }
  }

  static void updateMoments(
      float[] weights,
      float[] gradient,
      float[] mean,
      float[] variance,
      int end,
      float scale,
      float decay) {
    var flush = all(AdamStep.FLUSH);
    for (int i = 0; i < end; i += LANES) {
      var g = load(gradient, i).fma(all(scale), load(weights, i).mul(all(decay)));
      load(mean, i)
          .fma(all(AdamStep.BETA1), g.fma(all(AdamStep.MEAN_RATE), flush))
          .sub(flush)
          .intoArray(mean, i);
      load(variance, i)
          .fma(all(AdamStep.BETA2), g.mul(g).fma(all(AdamStep.VARIANCE_RATE), flush))
          .sub(flush)
          .intoArray(variance, i);
      all(0).intoArray(gradient, i);
    }
  }

  static void descend(
      float[] weights, float[] mean, float[] variance, int end, float size, float epsilon) {
    for (int i = 0; i < end; i += LANES) {
      var direction = load(mean, i).div(load(variance, i).sqrt().add(all(epsilon)));
      direction.fma(all(-size), load(weights, i)).intoArray(weights, i);
    }
  }

  private static FloatVector load(float[] values, int at) {
    return FloatVector.fromArray(SPECIES, values, at);
  }

  private static FloatVector all(float value) {
    return FloatVector.broadcast(SPECIES, value);
  }
}
