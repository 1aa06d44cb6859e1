package dev.preflab.bench.wishes;

import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Answer;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.loop.Question;
import dev.preflab.preferences.loop.Teacher;
import dev.preflab.preferences.teachers.Judgement;
import java.util.random.RandomGenerator;
import org.apache.commons.statistics.descriptive.StandardDeviation;

/**
 * Simulated raters who share a wish, and take turns.
 *
 * @param flipped the share of the comparisons that are flipped; twice that of the rankings are
 *     random
 * @param raters how many there are; the first {@code careless} answer at random
 */
record Panel(Split split, double flipped, int raters, int careless, Seeds seeds)
    implements Teacher {
  /** The error of a rating before it is rounded to stars, in deviations of the clips' worth. */
  private static final double RATING_ERROR = 0.35;

  @Override
  public String rater(Question question) {
    return raters == 1 ? "" : "rater " + (1 + question.id() % raters);
  }

  private double flips(Question question) {
    return question.id() % raters < careless ? 0.5 : flipped;
  }

  @Override
  public Choice answer(Question question) {
    return (split.worth(question.first()) > split.worth(question.second()))
            != (seeds.child(question.id()).random().nextDouble() < flips(question))
        ? Choice.FIRST
        : Choice.SECOND;
  }

  @Override
  public Answer respond(Question question) {
    if (question.kind() == Question.Kind.PAIRS) {
      return answer(question);
    }
    RandomGenerator random = seeds.child(question.id()).random();
    double[] seen = split.training().clips().stream().mapToDouble(split::worth).sorted().toArray();
    boolean rates = question.kind() == Question.Kind.RATINGS;
    double error = rates ? RATING_ERROR * StandardDeviation.of(seen).getAsDouble() : 0;
    return Judgement.of(
        question.kind(),
        question.clips().stream()
            .mapToDouble(clip -> split.worth(clip) + error * random.nextGaussian())
            .toArray(),
        seen,
        rates ? 0 : 2 * flips(question),
        random);
  }
}
