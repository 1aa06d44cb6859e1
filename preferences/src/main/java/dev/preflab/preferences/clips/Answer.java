package dev.preflab.preferences.clips;

import java.util.List;

/** What a teacher says to a question. {@link Choice#SKIP} fits a question of any kind. */
public sealed interface Answer permits Choice, Answer.Ranks, Answer.Score {
  /** A place for each of the question's clips; 1 is the best. */
  record Ranks(List<Integer> ranks) implements Answer {}

  /** A rating; or 1 for a success, and 0 for a failure. */
  record Score(double value) implements Answer {}
}
