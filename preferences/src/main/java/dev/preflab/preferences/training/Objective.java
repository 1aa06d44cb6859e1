package dev.preflab.preferences.training;

import dev.preflab.preferences.clips.BradleyTerry;

/** What a pair costs, given the first clip's lead in learned return and the pair's target. */
interface Objective {
  double loss(double lead, double target);

  /** Returns the derivative of the loss by the lead. */
  double slope(double lead, double target);

  /** The cross-entropy with an answer, of which the share {@code noise} is taken to be random. */
  record CrossEntropy(double noise) implements Objective {
    @Override
    public double loss(double lead, double target) {
      return BradleyTerry.loss(lead, target, noise);
    }

    @Override
    public double slope(double lead, double target) {
      return BradleyTerry.slope(lead, target, noise);
    }
  }

  /** Half the squared distance from the target. */
  record SquaredError() implements Objective {
    @Override
    public double loss(double lead, double target) {
      return (lead - target) * (lead - target) / 2;
    }

    @Override
    public double slope(double lead, double target) {
      return lead - target;
    }
  }
}
