package dev.preflab.labelling.desk;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.Question;
import java.util.List;

/** Decides when the learner asks. The desk calls it from one thread, which no rater waits on. */
@FunctionalInterface
public interface QuestionSource {
  /**
   * Opens questions on the learner and returns them; none is fine. It is called whenever the demand
   * changes, and several times a second besides. The learner has every answer that the demand
   * counts.
   */
  List<Question> open(Demand demand);

  /**
   * Called for each clip of a new or restored question before any rater can get it, to do slow work
   * such as rendering.
   */
  default void prepare(Clip clip) {}
}
