package dev.preflab.nn;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * The kernels on the Vector API. No sum runs across lanes, so results are the same at every vector
 * width, and before and after the JIT compiles them.
 */
final class VectorKernels implements Kernels {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();

  /** Beyond this, tanh rounds to 1 in 32 bits. */
  private static final float TANH_LIMIT = 7.9f;

  @Override
  public int lanes() {
    return LANES;
  }

  @Override
  public void multiply(Matrix a, boolean transposeA, Matrix b, Matrix start, Matrix c) {
    VectorProduct.multiply(a, transposeA, b, start, c);
  }

  @Override
  public void activate(Activation activation, Matrix values) {
    int end = values.offset(values.rows());
    switch (activation) {
      case IDENTITY -> {}
      case RELU -> relu(values.data(), end);
      case TANH -> tanh(values.data(), end);
    }
  }

  private static void relu(float[] data, int end) {
    for (int i = 0; i < end; i += LANES) {
      // Negative floats are negative integers, and the integer maximum is one instruction.
      load(data, i).reinterpretAsInts().max(0).reinterpretAsFloats().intoArray(data, i);
    }
  }

  /** A minimax rational function of degree 9 over 8, within a few units in the last place. */
  private static void tanh(float[] data, int end) {
    for (int i = 0; i < end; i += LANES) {
      var raw = load(data, i);
      var x =
          raw.blend(TANH_LIMIT, raw.compare(VectorOperators.GT, TANH_LIMIT))
              .blend(-TANH_LIMIT, raw.lt(-TANH_LIMIT));
      var square = x.mul(x);
      var top = square.fma(all(1.540718e-8f), all(2.2008713e-5f)).fma(square, all(0.0035781215f));
      top = top.fma(square, all(0.13449891f)).fma(square, all(1)).mul(x);
      var bottom =
          square.fma(all(8.5904276e-7f), all(3.4222193e-4f)).fma(square, all(0.026188936f));
      bottom = bottom.fma(square, all(0.4678322f)).fma(square, all(1));
      top.div(bottom).intoArray(data, i);
    }
  }

  @Override
  public void backpropagate(Activation activation, Matrix outputs, Matrix gradient, Matrix rowSum) {
    int end = gradient.offset(gradient.rows());
    switch (activation) {
      case IDENTITY -> {}
      case RELU -> reluSlope(outputs.data(), gradient.data(), end);
      case TANH -> tanhSlope(outputs.data(), gradient.data(), end);
    }
    addRows(gradient.data(), gradient.stride(), end, rowSum.data());
  }

  private static void reluSlope(float[] outputs, float[] gradient, int end) {
    for (int i = 0; i < end; i += LANES) {
      load(gradient, i)
          .blend(0, load(outputs, i).compare(VectorOperators.LE, 0))
          .intoArray(gradient, i);
    }
  }

  private static void tanhSlope(float[] outputs, float[] gradient, int end) {
    for (int i = 0; i < end; i += LANES) {
      var output = load(outputs, i);
      load(gradient, i).mul(all(1).sub(output.mul(output))).intoArray(gradient, i);
    }
  }

  private static void addRows(float[] values, int stride, int end, float[] sums) {
    for (int column = 0; column < stride; column += LANES) {
      var sum = load(sums, column);
      for (int i = column; i < end; i += stride) {
        sum = sum.add(load(values, i));
      }
      sum.intoArray(sums, column);
    }
  }

  @Override
  public void addSquares(float[] values, float[] sums) {
    for (int lane = 0; lane < BLOCK / 2; lane += LANES) {
      var low = load(sums, lane);
      var high = load(sums, lane + BLOCK / 2);
      for (int i = lane; i < values.length; i += BLOCK) {
        var first = load(values, i);
        var second = load(values, i + BLOCK / 2);
        low = first.fma(first, low);
        high = second.fma(second, high);
      }
      low.intoArray(sums, lane);
      high.intoArray(sums, lane + BLOCK / 2);
    }
  }

  @Override
  public void adam(
      float[] weights, float[] gradient, float[] mean, float[] variance, AdamStep step) {
    // Two loops: the JIT stops inlining in a longer one, and then allocates every vector.
    updateMoments(weights, gradient, mean, variance, step.gradientScale, step.weightDecay);
    descend(weights, mean, variance, step.stepSize, step.epsilon);
  }

  private static void updateMoments(
      float[] weights, float[] gradient, float[] mean, float[] variance, float scale, float decay) {
    var flush = all(AdamStep.FLUSH);
    for (int i = 0; i < weights.length; i += LANES) {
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

  private static void descend(
      float[] weights, float[] mean, float[] variance, float size, float epsilon) {
    for (int i = 0; i < weights.length; i += LANES) {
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
