package dev.preflab.preferences.loop;

import dev.preflab.preferences.clips.Clip;

/** A pair that has been asked. Ids count from 0 in the order of asking. */
public record Question(int id, Clip first, Clip second, String note) {}
