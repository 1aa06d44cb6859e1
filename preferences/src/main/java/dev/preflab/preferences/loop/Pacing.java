package dev.preflab.preferences.loop;

import static dev.preflab.core.BadInputException.require;

/**
 * How a method spreads its questions and fits.
 *
 * @param randomShare the share of the budget asked at random before the first fit
 * @param rounds how many times to fit and then ask an even part of the rest
 * @param finalFits how many fits follow the last question
 */
public record Pacing(double randomShare, int rounds, int finalFits) {
  public Pacing {
    require(randomShare > 0 && randomShare <= 1, "the random share must be above 0 and at most 1");
    require(
        rounds >= 1 || (rounds == 0 && randomShare == 1),
        "questions that are not random need at least 1 round");
    require(finalFits >= 1, "at least 1 epoch must follow the last round of questions");
  }

  public int randomQuestions(int budget) {
    return (int) Math.round(randomShare * budget);
  }

  /** Returns the least budget that leaves two random questions and two of the strategy's own. */
  public int leastBudget() {
    return randomShare == 1
        ? 1
        : (int) Math.ceil(2 / Math.min(randomShare, 1 - randomShare) - 1e-9);
  }

  public int fits() {
    return rounds + finalFits;
  }
}
