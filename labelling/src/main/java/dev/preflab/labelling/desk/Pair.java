package dev.preflab.labelling.desk;

import dev.preflab.preferences.clips.Clip;

/** A question as a rater gets it. The order of its clips is random, whatever the strategy's was. */
public record Pair(int id, Clip first, Clip second) {}
