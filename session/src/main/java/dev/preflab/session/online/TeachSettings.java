package dev.preflab.session.online;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Help;

/** How online learning is paced, under the keys {@code teach.*}. */
public record TeachSettings(
    @Help("Steps in a clip.") int clipLength,
    @Help("The share of the questions that is asked before the policy trains.") double firstShare,
    @Help("Batches in which the other questions are asked, each followed by fitting.") int rounds,
    @Help("Fits that follow a batch.") int fits,
    @Help("The share of the steps after which questions come half as often as at first.")
        double halfRateAt,
    @Help("Recent clips that questions choose from.") int pool,
    @Help("Episodes of the unchanged environment on which the policy is evaluated.")
        int evaluationEpisodes,
    @Help("Whether people who see no pictures are also asked about made-up clips.")
        boolean probes) {

  public TeachSettings {
    require(clipLength >= 1, "teach.clip-length must be at least 1");
    require(firstShare > 0 && firstShare <= 1, "teach.first-share must be above 0 and at most 1");
    require(rounds >= 1 && fits >= 1, "teach.rounds and teach.fits must be at least 1");
    require(halfRateAt > 0, "teach.half-rate-at must be above 0");
    require(pool >= 2 && pool <= 100_000, "teach.pool must be from 2 to 100000");
    require(
        evaluationEpisodes >= 1 && evaluationEpisodes <= 10_000,
        "teach.evaluation-episodes must be from 1 to 10000");
  }
}
