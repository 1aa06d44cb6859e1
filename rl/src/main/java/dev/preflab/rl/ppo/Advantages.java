package dev.preflab.rl.ppo;

import dev.preflab.nn.Matrix;
import dev.preflab.nn.RowSource;
import dev.preflab.nn.Scaling;

/** Values a rollout's observations, and turns its rewards into advantages and returns. */
final class Advantages {

  private final ActorCritic model;
  private final PpoSettings settings;

  private final Matrix batch;
  private final int[] nextRows;
  private final float[] valueOfRow;
  private final float[] values;
  private final float[] nextValues;

  Advantages(ActorCritic model, PpoSettings settings, int observationSize) {
    this.model = model;
    this.settings = settings;
    int steps = settings.stepsPerIteration();

    batch = new Matrix(0, observationSize);
    nextRows = new int[steps];
    valueOfRow = new float[2 * steps + settings.envs()];
    values = new float[steps];
    nextValues = new float[steps];
  }

  /**
   * Fills the samples' inputs, advantages and returns, and gives the critic's explained variance.
   */
  double estimate(Rollout rollout, Scaling scaling, float[] rewards, Samples samples) {
    samples.inputs().clear();
    for (int step = 0; step < rollout.steps() + rollout.copies(); step++) {
      int row = samples.inputs().add(rollout.observations(), step, scaling);
      if (step < rollout.steps()) {
        samples.rows()[step] = row;
      }
      int before = step - rollout.copies();
      if (before >= 0) {
        nextRows[before] =
            rollout.cutOff(before)
                ? samples.inputs().add(rollout.finalObservations(), before, scaling)
                : row;
      }
    }
    evaluate(samples.inputs().rows());
    for (int step = 0; step < values.length; step++) {
      values[step] = valueOfRow[samples.rows()[step]];
      nextValues[step] = valueOfRow[nextRows[step]];
    }
    generalised(rollout, rewards, values, nextValues, settings.gamma(), settings.lambda(), samples);
    return 1 - variance(samples.advantages()) / Math.max(1e-12, variance(samples.returns()));
  }

  private void evaluate(RowSource inputs) {
    int atOnce = Matrix.rowsPerPass(batch.columns());
    for (int first = 0; first < inputs.rows(); first += atOnce) {
      batch.resize(Math.min(atOnce, inputs.rows() - first));
      for (int row = 0; row < batch.rows(); row++) {
        inputs.copyRow(first + row, batch.data(), batch.offset(row));
      }
      Matrix outputs = model.critic().forward(model.trunk().forward(batch));
      for (int row = 0; row < batch.rows(); row++) {
        valueOfRow[first + row] = outputs.get(row, 0);
      }
    }
  }

  /**
   * Generalised advantage estimation (Schulman et al., 2016). Either kind of ending stops the
   * recursion, but only termination forfeits the next value.
   */
  static void generalised(
      Rollout rollout,
      float[] rewards,
      float[] values,
      float[] nextValues,
      double gamma,
      double lambda,
      Samples samples) {
    for (int step = rollout.steps() - 1; step >= 0; step--) {
      int next = step + rollout.copies();
      double surprise =
          rewards[step]
              + (rollout.terminated()[step] ? 0 : gamma * nextValues[step])
              - values[step];
      double later =
          rollout.ended(step) || next >= rollout.steps() ? 0 : samples.advantages()[next];
      samples.advantages()[step] = (float) (surprise + gamma * lambda * later);
      samples.returns()[step] = samples.advantages()[step] + values[step];
    }
  }

  private static double variance(float[] values) {
    double sum = 0;
    double squares = 0;
    for (double value : values) {
      sum += value;
      squares += value * value;
    }
    return (squares - sum * sum / values.length) / values.length;
  }
}
