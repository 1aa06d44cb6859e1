package dev.preflab.preferences.clips;

/** The Bradley-Terry (Shepard-Luce) model of a choice, given the first clip's lead in return. */
public final class BradleyTerry {
  private BradleyTerry() {}

  /** Returns the probability that the first clip is chosen. */
  public static double probability(double lead) {
    return 1 / (1 + Math.exp(-lead));
  }

  /**
   * Returns that probability for a teacher who answers at random with probability {@code noise}.
   */
  public static double probability(double lead, double noise) {
    return noise / 2 + (1 - noise) * probability(lead);
  }

  /** Returns the cross-entropy with the target. */
  public static double loss(double lead, double target, double noise) {
    if (noise == 0 || isSoft(target)) {
      // In log space, so that a confident mistake keeps its true size.
      return Math.log1p(Math.exp(-Math.abs(lead))) + Math.max(lead, 0) - target * lead;
    }
    double p = probability(lead, noise);
    return -target * Math.log(p) - (1 - target) * Math.log1p(-p);
  }

  /** Returns the derivative of {@link #loss} by the lead. */
  public static double slope(double lead, double target, double noise) {
    double pure = probability(lead);
    if (noise == 0 || isSoft(target)) {
      return pure - target;
    }
    double p = noise / 2 + (1 - noise) * pure;
    return (p - target) / (p * (1 - p)) * (1 - noise) * pure * (1 - pure);
  }

  /** Returns the entropy, in nats, of a choice with this probability. */
  public static double entropy(double p) {
    return p <= 0 || p >= 1 ? 0 : -p * Math.log(p) - (1 - p) * Math.log1p(-p);
  }

  /** Says whether a target is a probability, which holds its own noise, and not a plain answer. */
  public static boolean isSoft(double target) {
    return target != 0 && target != 0.5 && target != 1;
  }
}
