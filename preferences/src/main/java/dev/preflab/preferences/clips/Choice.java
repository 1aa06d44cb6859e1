package dev.preflab.preferences.clips;

/** A teacher's answer to a question. */
public enum Choice implements Answer {
  FIRST,
  SECOND,
  TIE,
  /** "Can't tell": it costs a question and teaches nothing. */
  SKIP
}
