package dev.preflab.preferences.loop;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Comparisons;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.rl.Spaces;
import java.util.List;

/**
 * What a trainer sees.
 *
 * @param feedback the answers, followed by any preferences that the strategy derived
 * @param pool the clips that could be asked about, or a sample of them
 */
public record TrainingSet(
    Spaces spaces, List<Feedback> feedback, List<Clip> pool, Guidance guidance) {
  public TrainingSet(Spaces spaces, List<? extends Feedback> feedback, List<Clip> pool) {
    this(spaces, List.copyOf(feedback), pool, Guidance.NONE);
  }

  public TrainingSet with(List<Feedback> other) {
    return new TrainingSet(spaces, other, pool, guidance);
  }

  /**
   * Returns the feedback for a trainer that knows only comparisons, and throws if there is any
   * other.
   */
  public List<Preference> preferences() {
    require(feedback.stream().allMatch(Preference.class::isInstance), Question.ONLY_FORMULAS);
    return comparisons();
  }

  /** Returns the comparisons that the feedback implies, by which to measure a reward. */
  public List<Preference> comparisons() {
    return Comparisons.of(feedback);
  }

  /** Returns each clip that something was said of, once. */
  public List<Clip> labelled() {
    return Preference.clipsOf(feedback);
  }
}
