package dev.preflab.preferences.loop;

import dev.preflab.core.BadInputException;
import dev.preflab.preferences.clips.Answer;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Feedback;
import dev.preflab.preferences.clips.Preference;
import java.util.List;
import java.util.Optional;

/**
 * Clips that a teacher is asked about. Ids rise in the order of asking.
 *
 * @param note the strategy's own words
 */
public record Question(int id, Kind kind, List<Clip> clips, String note) {
  static final String ONLY_FORMULAS =
      "only the method robust, on columns of numbers, learns from anything but pairs";

  /** What is asked of the clips. */
  public enum Kind {
    PAIRS(2),
    RANKINGS(4),
    RATINGS(1),
    SUCCESS(1);
    private final int clips;

    Kind(int clips) {
      this.clips = clips;
    }

    /** Returns how many clips such a question shows. */
    public int clips() {
      return clips;
    }
  }

  public Question {
    clips = List.copyOf(clips);
  }

  /** Makes a comparison. */
  public Question(int id, Clip first, Clip second, String note) {
    this(id, Kind.PAIRS, List.of(first, second), note);
  }

  public Clip first() {
    return clips.getFirst();
  }

  public Clip second() {
    return clips.getLast();
  }

  /** Returns what an answer teaches, which for a skip is nothing. Throws if it does not fit. */
  public Optional<Feedback> feedback(Answer answer, String rater) {
    return switch (answer) {
      case Choice.SKIP -> Optional.empty();
      case Choice choice when kind == Kind.PAIRS ->
          Preference.of(first(), second(), choice)
              .map(pair -> new Preference(first(), second(), pair.target(), rater));
      case Answer.Ranks(List<Integer> ranks)
          when kind == Kind.RANKINGS
              && ranks.size() == clips.size()
              && ranks.stream().allMatch(rank -> rank >= 1) ->
          Optional.of(new Feedback.Ranking(clips, ranks, rater));
      case Answer.Score(double value) when kind == Kind.RATINGS && Double.isFinite(value) ->
          Optional.of(new Feedback.Rating(first(), value, rater));
      case Answer.Score(double value) when kind == Kind.SUCCESS && (value == 0 || value == 1) ->
          Optional.of(new Feedback.Success(first(), value == 1, rater));
      default -> throw new BadInputException("that answer does not fit question " + id);
    };
  }
}
