package dev.preflab.session.online;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Help;
import dev.preflab.core.Settings;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.Episode;
import dev.preflab.session.Schedule;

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

  /** Says whether a clip has the wanted length, or has ended within it. */
  boolean fits(Clip clip) {
    return clip.length() == clipLength
        || (clip.length() < clipLength && clip.ending() != Episode.End.GOES_ON);
  }

  /** Returns how many questions are about the untrained policy. */
  int firstQuestions(int budget) {
    int first = Math.max(2, (int) (firstShare * budget));
    return first > budget - 2 ? budget : first;
  }

  /** Spreads the questions that are left over the steps that are left. */
  Schedule schedule(long stepsDone, long steps, int asked, int budget) {
    return new Schedule(
        stepsDone, steps, asked, budget, Math.clamp(budget - asked, 0, rounds), halfRateAt * steps);
  }

  /** Returns the defaults for a method that has been resolved from these settings. */
  static TeachSettings standard(
      int clipLength,
      double firstShare,
      double halfRateAt,
      int evaluationEpisodes,
      Settings settings) {
    // A fit of the IMPEC paper's methods is a single epoch, and they say how many they need.
    int fits = settings.values().get("reward.epochs") instanceof Integer epochs ? epochs : 1;
    return new TeachSettings(
        clipLength, firstShare, 16, fits, halfRateAt, 512, evaluationEpisodes, true);
  }
}
