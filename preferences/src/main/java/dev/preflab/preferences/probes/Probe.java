package dev.preflab.preferences.probes;

import dev.preflab.preferences.clips.Clip;

/**
 * A made-up clip.
 *
 * @param consistent whether its columns agree with each other, so that a person could judge it
 */
public record Probe(Clip clip, boolean consistent) {}
