package dev.preflab.preferences.loop;

import dev.preflab.preferences.clips.Answer;
import dev.preflab.preferences.clips.Choice;

/** Answers a question at once. People answer through the page, in their own time. */
@FunctionalInterface
public interface Teacher {
  Choice answer(Question question);

  /** Answers a question of any kind. Unless this is overridden, it knows only pairs. */
  default Answer respond(Question question) {
    return answer(question);
  }

  /** Returns who answers this question, or "". */
  default String rater(Question question) {
    return "";
  }

  /** Returns the column that decided its answer, or "". */
  default String because(Question question) {
    return "";
  }
}
