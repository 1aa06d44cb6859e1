package dev.preflab.nn;

/** The mean and variance of each column of the rows seen so far, by Welford's method. */
public final class RunningMoments {
  /** What a checkpoint needs. */
  public record State(long count, double[] mean, double[] squaredDeviations) {}

  private final double[] mean;
  private final double[] squaredDeviations;
  private long count;

  public RunningMoments(int columns) {
    this(new State(0, new double[columns], new double[columns]));
  }

  public RunningMoments(State state) {
    count = state.count();
    mean = state.mean().clone();
    squaredDeviations = state.squaredDeviations().clone();
  }

  public void add(float[] values, int from) {
    double share = 1.0 / ++count;
    for (int i = 0; i < mean.length; i++) {
      double before = values[from + i] - mean[i];
      mean[i] += before * share;
      squaredDeviations[i] += before * (values[from + i] - mean[i]);
    }
  }

  public long count() {
    return count;
  }

  public double mean(int column) {
    return mean[column];
  }

  public double deviation(int column) {
    return count == 0 ? 0 : Math.sqrt(squaredDeviations[column] / count);
  }

  /** Returns the standardising map. A column that never varied says nothing, and maps to zero. */
  public Scaling scaling() {
    var scaling = new Scaling(new float[mean.length], new float[mean.length]);
    for (int i = 0; i < mean.length; i++) {
      scaling.mean()[i] = (float) mean[i];
      scaling.factor()[i] = deviation(i) > 1e-30 ? (float) (1 / deviation(i)) : 0;
    }
    return scaling;
  }

  public State state() {
    return new State(count, mean.clone(), squaredDeviations.clone());
  }
}
