package dev.preflab.session;

import dev.preflab.core.Progress;
import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.nn.RunningMoments;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Clips;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.loop.Teacher;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.preferences.teachers.SimulatedTeacher;
import dev.preflab.preferences.teachers.TeacherPreset;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.session.log.AnswerLog;
import dev.preflab.session.offline.OfflineLearning;
import dev.preflab.session.source.DatasetClips;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;

/** Small random datasets whose true reward is a given function of the observation. */
public record Toy(Dataset dataset, List<Clip> clips) {
  public static Toy of(
      int episodes,
      int steps,
      int width,
      long seed,
      BiConsumer<float[], RandomGenerator> observe,
      ToDoubleFunction<float[]> reward) {
    RandomGenerator random = new SplittableRandom(seed);
    List<RecordedEpisode> recorded = new ArrayList<>();
    for (int episode = 0; episode < episodes; episode++) {
      float[] observations = new float[steps * width];
      float[] rewards = new float[steps];
      for (int t = 0; t < steps; t++) {
        float[] row = new float[width];
        observe.accept(row, random);
        rewards[t] = (float) reward.applyAsDouble(row);
        System.arraycopy(row, 0, observations, t * width, width);
      }
      recorded.add(
          new RecordedEpisode(
              "e" + episode,
              new Episode(Rows.of(width, observations), Rows.empty(steps)),
              rewards,
              null));
    }
    var dataset =
        new Dataset(Spaces.of(Spaces.numbered("c", width), new ActionSpace.None()), recorded);
    return new Toy(dataset, Clips.whole(dataset.episodes()));
  }

  public static void gaussian(float[] row, RandomGenerator random) {
    for (int i = 0; i < row.length; i++) {
      row[i] = (float) random.nextGaussian();
    }
  }

  public static void dice(float[] row, RandomGenerator random) {
    for (int i = 0; i < row.length; i++) {
      row[i] = random.nextInt(4);
    }
  }

  public double trueReturn(Clip clip) {
    return dataset.recorded().get(clips.indexOf(clip)).trueReturn();
  }

  public Session session(String method, int budget) {
    Recipe recipe = Methods.named(method).recipe(Settings.defaults());
    return new Session(
        recipe, source(), AnswerLog.inMemory(), Schedule.of(recipe.pacing(), budget), new Seeds(7));
  }

  public DatasetClips source() {
    return new DatasetClips("toy", dataset, clips);
  }

  /** Has the teacher answer until so many questions were asked. */
  public static void askUpTo(int total, Session session, Teacher teacher) {
    for (var next = session.next(total); next.isPresent(); next = session.next(total)) {
      session.answer(next.get(), "", teacher);
    }
  }

  public Teacher teacher(TeacherPreset preset) {
    return SimulatedTeacher.of(preset.defaults(), dataset, clips, new Seeds(8));
  }

  public Session teach(String method, int budget, TeacherPreset preset) {
    return OfflineLearning.learn(
        Methods.named(method).recipe(Settings.defaults()),
        source(),
        teacher(preset),
        budget,
        new Seeds(7),
        Progress.NONE,
        _ -> {});
  }

  /** Returns the correlation of a learned reward with the true one over these steps. */
  public double correlation(RewardModel model) {
    float[] learned = new float[(int) dataset.steps()];
    model.evaluator().score(clips, learned, new float[learned.length]);
    var moments = new RunningMoments(3);
    int at = 0;
    for (RecordedEpisode item : dataset.recorded()) {
      for (float truth : item.rewards()) {
        moments.add(new float[] {truth, learned[at], truth + learned[at++]}, 0);
      }
    }
    return (Math.pow(moments.deviation(2), 2)
            - Math.pow(moments.deviation(0), 2)
            - Math.pow(moments.deviation(1), 2))
        / (2 * moments.deviation(0) * moments.deviation(1));
  }
}
