package dev.preflab.storage.writers;

/**
 * What a reward model makes of one episode.
 *
 * @param uncertainties for each step, the standard deviation of the members' rewards
 * @param returnUncertainty the standard deviation of the members' returns
 */
public record EpisodeScore(
    String id,
    float[] rewards,
    float[] uncertainties,
    double learnedReturn,
    double returnUncertainty) {}
