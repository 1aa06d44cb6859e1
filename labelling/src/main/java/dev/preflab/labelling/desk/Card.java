package dev.preflab.labelling.desk;

import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.loop.Question;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One question on the board, with who has it and what they said. The board's lock guards it. */
final class Card {
  /** The choice refers to the clips in the order shown. */
  record Answer(String rater, Choice choice) {}

  /** The store's id. The learner's differs once questions have been set aside. */
  final int id;

  final Question question;
  final boolean swapped;

  /** The card that this one seeks a second opinion on. */
  final @Nullable Card original;

  boolean repeated;
  @Nullable String holder;

  /** When it was put on the board or last changed hands, in the board's milliseconds. */
  long since;

  @Nullable Answer answer;

  Card(int id, Question question, boolean swapped, @Nullable Card original) {
    this.id = id;
    this.question = question;
    this.swapped = swapped;
    this.original = original;
  }

  Pair shown() {
    return swapped
        ? new Pair(id, question.second(), question.first())
        : new Pair(id, question.first(), question.second());
  }

  /** Returns what a choice between the clips as shown says about them as the learner asked. */
  Choice asAsked(Choice shown) {
    return switch (shown) {
      case FIRST -> swapped ? Choice.SECOND : Choice.FIRST;
      case SECOND -> swapped ? Choice.FIRST : Choice.SECOND;
      case TIE, SKIP -> shown;
    };
  }

  /** Returns the answer, unless there is none or it is a skip. */
  Optional<Answer> opinion() {
    return Optional.ofNullable(answer).filter(given -> given.choice() != Choice.SKIP);
  }

  boolean answeredBy(String rater) {
    return answer != null && answer.rater().equals(rater);
  }
}
