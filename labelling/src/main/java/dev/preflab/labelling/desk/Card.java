package dev.preflab.labelling.desk;

import dev.preflab.preferences.clips.Answer;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.loop.Question;
import dev.preflab.session.log.Showing;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One question on the board, with who has it and what they said. The board's lock guards it. */
final class Card {
  /** The answer refers to the clips as the session asked. */
  record Said(String rater, Answer answer, String because) {}

  final int id;
  final Question question;

  /** The card that this one seeks a second opinion on. */
  final @Nullable Card original;

  private final Showing showing;

  boolean repeated;
  @Nullable Seat holder;

  /** When it was put on the board or last changed hands, in the board's milliseconds. */
  long since;

  @Nullable Said answer;

  Card(Question question, Showing showing, @Nullable Card original) {
    this.id = question.id();
    this.question = question;
    this.showing = showing;
    this.original = original;
  }

  /** Returns the question with its clips in the order that raters see, which is random. */
  Question shown() {
    return new Question(id, question.kind(), showing.arrange(question.clips()), "");
  }

  Showing showing() {
    return new Showing(showing.order(), showing.repeats(), holder == null ? null : holder.stored());
  }

  /** Returns what a choice between the clips as shown says about them as the session asked. */
  Answer asAsked(Answer shown) {
    return showing.asAsked(shown);
  }

  Answer asShown(Answer asked) {
    return showing.asShown(asked);
  }

  /** Returns the answer, unless there is none or it is a skip. */
  Optional<Said> opinion() {
    return Optional.ofNullable(answer).filter(given -> given.answer() != Choice.SKIP);
  }

  boolean answeredBy(String rater) {
    return answer != null && answer.rater().equals(rater);
  }
}
