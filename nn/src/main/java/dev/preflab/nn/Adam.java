package dev.preflab.nn;

import java.util.Arrays;
import java.util.List;

/** Adam (Kingma and Ba, 2015) as PyTorch defines it: weight decay is added to the gradient. */
public final class Adam {
  /** What a checkpoint needs: the step count, and each parameter's two moments. */
  public record State(long steps, List<float[]> means, List<float[]> variances) {}

  private final Parameter[] parameters;
  private final List<Matrix> means;
  private final List<Matrix> variances;
  private final double epsilon;
  private final AdamStep step = new AdamStep();
  private final float[] squares = new float[Kernels.BLOCK];
  private long steps;
  private double pace = 1;

  public Adam(List<Parameter> parameters, double epsilon) {
    this.parameters = parameters.toArray(Parameter[]::new);
    this.means = parameters.stream().map(Adam::zerosLike).toList();
    this.variances = parameters.stream().map(Adam::zerosLike).toList();
    this.epsilon = epsilon;
  }

  private static Matrix zerosLike(Parameter parameter) {
    return new Matrix(parameter.values().rows(), parameter.values().columns());
  }

  /** Returns the squared norm of the gradient over all parameters. */
  public double squaredGradientNorm() {
    Arrays.fill(squares, 0);
    for (Parameter parameter : parameters) {
      Kernels.BEST.addSquares(parameter.gradient().data(), parameter.gradient().end(), squares);
    }
    double sum = 0;
    for (float square : squares) {
      sum += square;
    }
    return sum;
  }

  /** From now on, steps take this share of their learning rate. */
  public void slowTo(double share) {
    pace = share;
  }

  /** Moves the parameters against their gradient times {@code gradientScale}, and zeroes it. */
  public void step(double learningRate, double weightDecay, double gradientScale) {
    beginStep(learningRate, weightDecay, gradientScale);
    move(0, parameters.length);
  }

  /** Starts a step in which each parameter must then be {@linkplain #move moved} once. */
  public void beginStep(double learningRate, double weightDecay, double gradientScale) {
    steps++;
    double varianceCorrection = Math.sqrt(1 - Math.pow(0.999, (double) steps));
    step.stepSize =
        (float) (pace * learningRate * varianceCorrection / (1 - Math.pow(0.9, (double) steps)));
    step.epsilon = (float) (epsilon * varianceCorrection);
    step.gradientScale = (float) gradientScale;
    step.weightDecay = (float) weightDecay;
  }

  /** Moves some of the parameters. Different threads may move different ones. */
  public void move(int first, int end) {
    for (int i = first; i < end; i++) {
      Kernels.BEST.adam(
          parameters[i].values().data(),
          parameters[i].gradient().data(),
          means.get(i).data(),
          variances.get(i).data(),
          means.get(i).end(),
          step);
    }
  }

  public State state() {
    return new State(
        steps,
        means.stream().map(Matrix::toArray).toList(),
        variances.stream().map(Matrix::toArray).toList());
  }

  public void restore(State state) {
    steps = state.steps();
    for (int i = 0; i < parameters.length; i++) {
      means.get(i).setAll(state.means().get(i));
      variances.get(i).setAll(state.variances().get(i));
    }
  }
}
