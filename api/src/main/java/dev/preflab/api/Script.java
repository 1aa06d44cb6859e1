package dev.preflab.api;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.Teacher;
import dev.preflab.rl.Episode;
import java.util.stream.IntStream;

/** Scores steps, and so can stand in for a person. */
@FunctionalInterface
public interface Script {
  /** Returns how good a step is. The action is empty if the episodes have none. */
  double score(float[] observation, float[] action);

  /** Returns a teacher that prefers the clip with the higher sum of scores. Equal sums tie. */
  static Teacher asTeacher(Script script) {
    return question -> {
      double lead = script.sum(question.first()) - script.sum(question.second());
      require(!Double.isNaN(lead), "the script's score is not a finite number");
      return lead > 0 ? Choice.FIRST : lead < 0 ? Choice.SECOND : Choice.TIE;
    };
  }

  private double sum(Clip clip) {
    Episode episode = clip.episode();
    return IntStream.range(clip.start(), clip.end())
        .mapToDouble(step -> score(episode.observations().row(step), episode.actions().row(step)))
        .sum();
  }
}
