package dev.preflab.preferences.clips;

import java.util.List;
import java.util.function.UnaryOperator;

/** What someone has said of some clips. Each kind is one likelihood over the clips' returns. */
public sealed interface Feedback
    permits Preference,
        Feedback.Ranking,
        Feedback.Rating,
        Feedback.Success,
        Feedback.Demonstration {
  List<Clip> clips();

  /** Returns who gave it, or "". */
  String rater();

  /** Says whether it is about recorded steps alone. */
  default boolean isRecorded() {
    return clips().stream().noneMatch(Clip::isMadeUp);
  }

  /** Returns the same words about other clips, such as copies of its own. */
  default Feedback about(UnaryOperator<Clip> other) {
    return switch (this) {
      case Preference(Clip first, Clip second, double target, String rater) ->
          new Preference(other.apply(first), other.apply(second), target, rater);
      case Ranking(List<Clip> clips, List<Integer> ranks, String rater) ->
          new Ranking(clips.stream().map(other).toList(), ranks, rater);
      case Rating(Clip clip, double value, String rater) ->
          new Rating(other.apply(clip), value, rater);
      case Success(Clip clip, boolean succeeded, String rater) ->
          new Success(other.apply(clip), succeeded, rater);
      case Demonstration(Clip clip, String rater) -> new Demonstration(other.apply(clip), rater);
    };
  }

  /** Returns a rating, or a success mark as one of 1 or 0. Throws for any other kind. */
  default Rating asRating() {
    return this instanceof Success(Clip clip, boolean succeeded, String rater)
        ? new Rating(clip, succeeded ? 1 : 0, rater)
        : (Rating) this;
  }

  /** Clips with their places, of which 1 is the best. Equal places tie. */
  record Ranking(List<Clip> clips, List<Integer> ranks, String rater) implements Feedback {}

  /** Stars, or any other scale of the rater's own on which more is better. */
  record Rating(Clip clip, double value, String rater) implements Feedback {
    @Override
    public List<Clip> clips() {
      return List.of(clip);
    }
  }

  /** Whether the task was done. */
  record Success(Clip clip, boolean succeeded, String rater) implements Feedback {
    @Override
    public List<Clip> clips() {
      return List.of(clip);
    }
  }

  /** Steps that do the task well. */
  record Demonstration(Clip clip, String rater) implements Feedback {
    @Override
    public List<Clip> clips() {
      return List.of(clip);
    }
  }
}
