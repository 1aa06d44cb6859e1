package dev.preflab.experiments.online;

/**
 * When the questions after the first ones are due. As in the paper, their rate after T steps is
 * proportional to c / (T + c), so their number grows with log(T + c).
 *
 * @param fromSteps where the schedule starts, with {@code fromAsked} questions asked
 * @param halfRateSteps c
 */
record LabelSchedule(
    long fromSteps, long steps, int fromAsked, int budget, int rounds, double halfRateSteps) {
  /** The policy trains on the final reward for this share of the steps. */
  static final double LAST_STRETCH = 0.1;

  /** Spreads the questions that are left over the steps that are left. */
  static LabelSchedule from(long stepsDone, int asked, OnlineSpec spec) {
    long steps = spec.policy().steps();
    return new LabelSchedule(
        stepsDone,
        steps,
        asked,
        spec.budget(),
        Math.clamp(spec.budget() - asked, 0, spec.teach().rounds()),
        spec.teach().halfRateAt() * steps);
  }

  boolean fits(OnlineSpec spec) {
    return steps == spec.policy().steps() && budget == spec.budget();
  }

  /** Returns the step count at which a round is due; they count from 1. */
  long stepsAt(int round) {
    double last = fromSteps + (1 - LAST_STRETCH) * Math.max(0, steps - fromSteps);
    double growth = (last + halfRateSteps) / (fromSteps + halfRateSteps);
    return Math.round(
        (fromSteps + halfRateSteps) * Math.pow(growth, (double) round / rounds) - halfRateSteps);
  }

  /** Returns how many questions have been asked in all after a round. */
  int askedAfter(int round) {
    return round >= rounds
        ? budget
        : fromAsked + (int) ((long) (budget - fromAsked) * round / rounds);
  }

  /** Returns how many rounds are due by this step count. */
  int roundsDueBy(long stepsDone) {
    int due = 0;
    while (due < rounds && stepsAt(due + 1) <= stepsDone) {
      due++;
    }
    return due;
  }
}
