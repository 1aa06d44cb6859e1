package dev.preflab.rl.ppo;

import dev.preflab.nn.RunningMoments;

/** Follows each copy's discounted return across iterations. */
final class ReturnTracker {
  private final double[] running;
  private final double gamma;
  private final float[] cell = new float[1];

  ReturnTracker(int copies, double gamma) {
    this.running = new double[copies];
    this.gamma = gamma;
  }

  double[] soFar() {
    return running.clone();
  }

  void restore(double[] soFar) {
    System.arraycopy(soFar, 0, running, 0, running.length);
  }

  /** Adds the return so far to the moments: at every step, or only at episodes' ends. */
  void add(Rollout rollout, float[] rewards, boolean onlyAtEnds, RunningMoments moments) {
    for (int step = 0; step < rollout.steps(); step++) {
      int copy = step % running.length;
      running[copy] = running[copy] * gamma + rewards[step];
      if (!onlyAtEnds || rollout.ended(step)) {
        cell[0] = (float) running[copy];
        moments.add(cell, 0);
      }
      if (rollout.ended(step)) {
        running[copy] = 0;
      }
    }
  }
}
