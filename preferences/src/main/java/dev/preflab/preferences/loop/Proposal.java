package dev.preflab.preferences.loop;

import dev.preflab.preferences.clips.Clip;

/**
 * A pair that a strategy wants compared.
 *
 * @param note the strategy's own words, kept in the log so that it can rebuild its state
 */
public record Proposal(Clip first, Clip second, String note) {
  /** The note of the pairs that the learner draws at random. */
  public static final String RANDOM = "random";

  public Proposal(Clip first, Clip second) {
    this(first, second, "");
  }
}
