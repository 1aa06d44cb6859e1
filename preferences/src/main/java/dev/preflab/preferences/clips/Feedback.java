package dev.preflab.preferences.clips;

import java.util.List;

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
