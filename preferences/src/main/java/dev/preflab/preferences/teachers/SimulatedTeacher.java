package dev.preflab.preferences.teachers;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Answer;
import dev.preflab.preferences.clips.BradleyTerry;
import dev.preflab.preferences.clips.Choice;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.Question;
import dev.preflab.preferences.loop.Teacher;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/** Answers from true rewards. An answer depends on the seed and the question, not on the order. */
public final class SimulatedTeacher implements Teacher {
  private final TeacherSettings settings;
  private final Function<Episode, float[]> trueRewards;
  private final Seeds seeds;
  private double meanReturn;
  private double[] seenReturns = {0};

  public SimulatedTeacher(
      TeacherSettings settings, Function<Episode, float[]> trueRewards, Seeds seeds) {
    this.settings = settings;
    this.trueRewards = trueRewards;
    this.seeds = seeds;
  }

  /** Returns a teacher for clips of a dataset that has rewards. */
  public static SimulatedTeacher of(
      TeacherSettings settings, Dataset dataset, List<Clip> clips, Seeds seeds) {
    require(dataset.hasRewards(), "a simulated teacher needs true rewards, and the data has none");
    Map<Episode, float[]> rewards = dataset.trueRewards();
    var teacher =
        new SimulatedTeacher(settings, episode -> requireNonNull(rewards.get(episode)), seeds);
    teacher.see(clips);
    return teacher;
  }

  /** Shows it recent clips, whose mean return sets its thresholds for skips and ties. */
  public void see(List<Clip> clips) {
    seenReturns = clips.stream().mapToDouble(clip -> recalled(clip, 1)).sorted().toArray();
    meanReturn = clips.stream().mapToDouble(clip -> recalled(clip, 1)).average().orElse(0);
  }

  @Override
  public Choice answer(Question question) {
    double first = recalled(question.first(), 1 - settings.forgetting());
    double second = recalled(question.second(), 1 - settings.forgetting());
    if (settings.skipShare() > 0 && Math.max(first, second) <= settings.skipShare() * meanReturn) {
      return Choice.SKIP;
    }
    double lead = first - second;
    if ((lead == 0 && settings.tiesEqual())
        || Math.abs(lead) < settings.equalShare() * Math.abs(meanReturn)) {
      return Choice.TIE;
    }
    RandomGenerator random = seeds.child(question.id()).random();
    boolean prefersFirst = random.nextDouble() < probabilityOfFirst(lead, settings.temperature());
    boolean flips = random.nextDouble() < settings.mistakeRate();
    return prefersFirst != flips ? Choice.FIRST : Choice.SECOND;
  }

  @Override
  public Answer respond(Question question) {
    if (question.kind() == Question.Kind.PAIRS) {
      return answer(question);
    }
    RandomGenerator random = seeds.child(question.id()).random();
    // Gumbel noise on each return is what gives a pair its sigmoid.
    double[] felt =
        question.clips().stream()
            .mapToDouble(
                clip ->
                    recalled(clip, 1 - settings.forgetting())
                        - settings.temperature() * Math.log(random.nextExponential()))
            .toArray();
    return Judgement.of(question.kind(), felt, seenReturns, 2 * settings.mistakeRate(), random);
  }

  static double probabilityOfFirst(double lead, double temperature) {
    return temperature == 0
        ? (1 + Math.signum(lead)) / 2
        : BradleyTerry.probability(lead / temperature);
  }

  /**
   * Returns a clip's true return, with each step weighted by {@code memory} once for each later
   * one.
   */
  private double recalled(Clip clip, double memory) {
    float[] rewards = trueRewards.apply(clip.episode());
    double sum = 0;
    for (int t = clip.start(); t < clip.end(); t++) {
      sum = sum * memory + rewards[t];
    }
    return sum;
  }

  /** Counts the preferences for the clip with the lower true return. */
  public int countWrong(List<Preference> preferences) {
    return (int)
        preferences.stream()
            .filter(
                p -> (p.target() - 0.5) * (recalled(p.first(), 1) - recalled(p.second(), 1)) < 0)
            .count();
  }
}
