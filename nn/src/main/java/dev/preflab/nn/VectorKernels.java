package dev.preflab.nn;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.stream.Stream;

/**
 * The kernels on the Vector API. No sum runs across lanes, so results are the same at every vector
 * width, and before and after the JIT compiles them.
 *
 * <p>Each loop is called through a handle that is not a constant, which the JIT cannot inline. When
 * it inlines one into a large caller it runs out of budget, and then allocates every vector.
 */
final class VectorKernels implements Kernels {
  private static final float[] ONE = {1};

  private final MethodHandle multiply = handle(VectorProduct.class, "multiply");
  private final MethodHandle gatherRuns = handle(VectorLoops.class, "gatherRuns");
  private final MethodHandle runsMatch = handle(VectorLoops.class, "runsMatch");
  private final MethodHandle addRuns = handle(VectorLoops.class, "addRuns");
  private final MethodHandle relu = handle(VectorLoops.class, "relu");
  private final MethodHandle tanh = handle(VectorLoops.class, "tanh");
  private final MethodHandle leak = handle(VectorLoops.class, "leak");
  private final MethodHandle reluSlope = handle(VectorLoops.class, "reluSlope");
  private final MethodHandle tanhSlope = handle(VectorLoops.class, "tanhSlope");
  private final MethodHandle addRows = handle(VectorLoops.class, "addRows");
  private final MethodHandle rowProducts = handle(VectorLoops.class, "rowProducts");
  private final MethodHandle addSquaredRows = handle(VectorLoops.class, "addSquaredRows");
  private final MethodHandle addSquares = handle(VectorLoops.class, "addSquares");
  private final MethodHandle updateMoments = handle(VectorLoops.class, "updateMoments");
  private final MethodHandle descend = handle(VectorLoops.class, "descend");

  private static MethodHandle handle(Class<?> owner, String name) {
    Method loop =
        Stream.of(owner.getDeclaredMethods())
            .filter(method -> method.getName().equals(name))
            .findFirst()
            .orElseThrow();
    try {
      return MethodHandles.lookup().unreflect(loop);
    } catch (IllegalAccessException e) {
      throw unchecked(e);
    }
  }

  @Override
  public int lanes() {
    return VectorLoops.LANES;
  }

  @Override
  public void multiply(
      Matrix a, boolean transposeA, Matrix b, Matrix start, Matrix c, int firstRow, int endRow) {
    try {
      multiply.invokeExact(a, transposeA, b, start, c, firstRow, endRow);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void gatherRuns(
      float[] source, int from, int[] offsets, int length, float[] target, int at) {
    try {
      gatherRuns.invokeExact(source, from, offsets, length, target, at);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public boolean runsMatch(float[] values, int first, int second, int[] offsets, int length) {
    try {
      return (boolean) runsMatch.invokeExact(values, first, second, offsets, length);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void addRuns(float[] source, int from, int[] offsets, int length, float[] target, int at) {
    try {
      addRuns.invokeExact(source, from, offsets, length, target, at);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void activate(Activation activation, Matrix values) {
    int end = values.end();
    try {
      switch (activation) {
        case IDENTITY -> {}
        case RELU -> {
          relu.invokeExact(values.data(), end);
        }
        case TANH -> {
          tanh.invokeExact(values.data(), end);
        }
        case LEAKY_RELU -> {
          leak.invokeExact(values.data(), values.data(), end);
        }
      }
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void backpropagate(Activation activation, Matrix outputs, Matrix gradient, Matrix rowSum) {
    int end = gradient.end();
    try {
      switch (activation) {
        case IDENTITY -> {}
        case RELU -> {
          reluSlope.invokeExact(outputs.data(), gradient.data(), end);
        }
        case TANH -> {
          tanhSlope.invokeExact(outputs.data(), gradient.data(), end);
        }
        case LEAKY_RELU -> {
          leak.invokeExact(outputs.data(), gradient.data(), end);
        }
      }
      addRows.invokeExact(
          gradient.data(),
          0,
          gradient.stride(),
          gradient.rows(),
          gradient.columns(),
          ONE,
          0,
          rowSum.data());
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void rowProducts(Matrix a, Matrix b, float[] products) {
    try {
      rowProducts.invokeExact(a, b, products);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void addSquaredRows(Matrix values, float[] weights, float[] sums) {
    try {
      addSquaredRows.invokeExact(values, weights, sums);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void addSquares(float[] values, int end, float[] sums) {
    try {
      addSquares.invokeExact(values, end, sums);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void adam(
      float[] weights, float[] gradient, float[] mean, float[] variance, int end, AdamStep step) {
    try {
      updateMoments.invokeExact(
          weights, gradient, mean, variance, end, step.gradientScale, step.weightDecay);
      descend.invokeExact(weights, mean, variance, end, step.stepSize, step.epsilon);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  private static RuntimeException unchecked(Throwable cause) {
    if (cause instanceof Error error) {
      throw error;
    }
    return cause instanceof RuntimeException same ? same : new IllegalStateException(cause);
  }
}
