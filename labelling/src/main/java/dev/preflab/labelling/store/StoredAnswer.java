package dev.preflab.labelling.store;

import dev.preflab.preferences.clips.Choice;

/** An answer that stands. The choice refers to the clips in the order shown. */
public record StoredAnswer(StoredQuestion question, String rater, Choice choice) {}
