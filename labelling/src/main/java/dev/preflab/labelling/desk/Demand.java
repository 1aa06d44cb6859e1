package dev.preflab.labelling.desk;

/**
 * What the raters need now.
 *
 * @param ready the questions in stock, which nobody has been shown
 * @param open the questions without an answer, shown or not
 * @param reserve how many should be in stock to cover the next moments
 * @param waiting how many raters have asked for a question and have none
 * @param scripted whether the only rater answers faster than a person could watch the clips
 */
public record Demand(int ready, int open, int reserve, int waiting, boolean scripted) {
  /** Returns how many questions would fill the stock. */
  public int shortfall() {
    return Math.max(waiting, reserve - ready);
  }
}
