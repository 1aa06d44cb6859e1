package dev.preflab.preferences.loop;

import dev.preflab.preferences.clips.Choice;

/** One event in the append-only log from which a learner's state is replayed. */
public sealed interface LogEntry {
  record Asked(Question question) implements LogEntry {}

  record Answered(int id, Choice choice) implements LogEntry {}

  /** Takes an answer back, which opens its question again. */
  record Retracted(int id) implements LogEntry {}
}
