package dev.preflab.session;

import dev.preflab.preferences.loop.Pacing;
import java.util.stream.IntStream;

/**
 * When questions are due: an opening, and then even rounds. On recorded data a round waits only for
 * the fit before it. While a policy trains, the rate after T steps is proportional to c / (T + c),
 * as in Christiano et al.
 *
 * @param fromSteps where the rounds start, with {@code fromAsked} questions asked
 * @param halfRateSteps c
 */
public record Schedule(
    long fromSteps, long steps, int fromAsked, int budget, int rounds, double halfRateSteps) {
  /** For answers that exist already. */
  public static final Schedule NO_QUESTIONS = new Schedule(0, 0, 0, 0, 0, 1);

  /** The policy trains on the final reward for this share of the steps. */
  public static final double LAST_STRETCH = 0.1;

  /** Returns a method's own schedule for recorded data. Too few questions are all random. */
  public static Schedule of(Pacing pacing, int budget) {
    int opening = budget < pacing.leastBudget() ? budget : pacing.randomQuestions(budget);
    return new Schedule(0, 0, opening, budget, pacing.rounds(), 1);
  }

  /** Returns the same without the random opening, which earlier answers make needless. */
  public Schedule withoutOpening() {
    return new Schedule(fromSteps, steps, 0, budget, rounds, halfRateSteps);
  }

  /** Returns how many questions have been asked in all after a round; 0 is the opening. */
  public int askedAfter(int round) {
    return round >= rounds
        ? budget
        : fromAsked + (int) ((long) (budget - fromAsked) * round / rounds);
  }

  /** Returns how many rounds are due by this step count. */
  public int roundsDueBy(long stepsDone) {
    return (int)
        IntStream.rangeClosed(1, rounds).filter(round -> stepsAt(round) <= stepsDone).count();
  }

  /** Returns the first round that this many questions do not complete. */
  public int roundAfter(int questions) {
    return (int) IntStream.range(0, rounds).filter(round -> askedAfter(round) <= questions).count();
  }

  /** Returns the step count at which a round is due; they count from 1. */
  public long stepsAt(int round) {
    double last = fromSteps + (1 - LAST_STRETCH) * Math.max(0, steps - fromSteps);
    double growth = (last + halfRateSteps) / (fromSteps + halfRateSteps);
    return Math.round(
        (fromSteps + halfRateSteps) * Math.pow(growth, (double) round / rounds) - halfRateSteps);
  }
}
