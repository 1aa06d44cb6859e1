package dev.preflab.storage.writers;

/**
 * What a robot dataset's copy gains for each step of an episode: the learned reward, and a progress
 * from 0 to 1.
 */
public record EpisodeSignals(String id, float[] rewards, float[] progress) {}
