package dev.preflab.labelling.store;

/**
 * A clip as the store knows it.
 *
 * @param episodeKey the hash of the episode's content, which outlasts its name and its place
 */
public record StoredClip(String episodeKey, int start, int length) {}
