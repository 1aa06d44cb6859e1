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
    int end = values.offset(values.rows());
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
    int end = gradient.offset(gradient.rows());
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
      addRows.invokeExact(gradient.data(), gradient.stride(), end, rowSum.data());
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void addSquares(float[] values, float[] sums) {
    try {
      addSquares.invokeExact(values, sums);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  @Override
  public void adam(
      float[] weights, float[] gradient, float[] mean, float[] variance, AdamStep step) {
    try {
      updateMoments.invokeExact(
          weights, gradient, mean, variance, step.gradientScale, step.weightDecay);
      descend.invokeExact(weights, mean, variance, step.stepSize, step.epsilon);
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
