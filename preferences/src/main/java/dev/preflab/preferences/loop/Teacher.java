package dev.preflab.preferences.loop;

import dev.preflab.preferences.clips.Choice;

/** Answers a question at once. People answer through the page, in their own time. */
@FunctionalInterface
public interface Teacher {
  Choice answer(Question question);
}
