package dev.preflab.preferences.clips;

import java.util.List;
import java.util.Optional;

/**
 * A comparison of two clips.
 *
 * @param target the probability that the first clip is the better: 1, 0, or 0.5 for a tie
 */
public record Preference(Clip first, Clip second, double target, String rater) implements Feedback {
  public Preference(Clip first, Clip second, double target) {
    this(first, second, target, "");
  }

  @Override
  public List<Clip> clips() {
    return List.of(first, second);
  }

  /** Returns the label that an answer gives; a skip gives none. */
  public static Optional<Preference> of(Clip first, Clip second, Choice choice) {
    return switch (choice) {
      case FIRST -> Optional.of(new Preference(first, second, 1));
      case SECOND -> Optional.of(new Preference(first, second, 0));
      case TIE -> Optional.of(new Preference(first, second, 0.5));
      case SKIP -> Optional.empty();
    };
  }

  public boolean isTie() {
    return target == 0.5;
  }

  /** Returns each clip of these preferences once, in order of appearance. */
  public static List<Clip> clipsOf(List<? extends Feedback> feedback) {
    return feedback.stream().flatMap(given -> given.clips().stream()).distinct().toList();
  }
}
