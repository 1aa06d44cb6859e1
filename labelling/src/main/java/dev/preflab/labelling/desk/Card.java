package dev.preflab.labelling.desk;

import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.Question;
import dev.preflab.session.log.Showing;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One question on the board, with who has it and what they said. The board's lock guards it. */
final class Card {
  /** The choice refers to the clips as the session asked. */
  record Answer(String rater, Choice choice) {}

  final int id;
  final Question question;

  /** The card that this one seeks a second opinion on. */
  final @Nullable Card original;

  private final Showing showing;

  boolean repeated;
  @Nullable String holder;

  /** When it was put on the board or last changed hands, in the board's milliseconds. */
  long since;

  @Nullable Answer answer;

  Card(Question question, Showing showing, @Nullable Card original) {
    this.id = question.id();
    this.question = question;
    this.showing = showing;
    this.original = original;
  }

  Pair shown() {
    List<Clip> clips = showing.arrange(question.clips());
    return new Pair(id, clips.getFirst(), clips.getLast());
  }

  Showing showing() {
    return new Showing(showing.order(), showing.repeats(), holder);
  }

  /** Returns what a choice between the clips as shown says about them as the session asked. */
  Choice asAsked(Choice shown) {
    return showing.translate(shown);
  }

  /** Returns the answer, unless there is none or it is a skip. */
  Optional<Answer> opinion() {
    return Optional.ofNullable(answer).filter(given -> given.choice() != Choice.SKIP);
  }

  boolean answeredBy(String rater) {
    return answer != null && answer.rater().equals(rater);
  }
}
