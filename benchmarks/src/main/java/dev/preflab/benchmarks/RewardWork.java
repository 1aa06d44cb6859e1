package dev.preflab.benchmarks;

import dev.preflab.core.Progress;
import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Clips;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.Recipe;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.methods.Methods;
import dev.preflab.preferences.model.Agreement;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.session.offline.DatasetSettings;
import dev.preflab.session.offline.Expert;
import dev.preflab.session.offline.SnapshotDataset;
import dev.preflab.session.policy.PolicySpec;
import dev.preflab.tasks.Tasks;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** A whole training of a reward on 300 pairs of 30 steps, for 20 epochs, encoding included. */
final class RewardWork {
  private static final int PAIRS = 300;
  private static final int LENGTH = 30;
  private static final int EPOCHS = 20;

  private RewardWork() {}

  /** The peers' task: 20 normal values and 6 actions, of which the first value pays. */
  static Speed.Work dense(int width) {
    RandomGenerator random = new Seeds(100).random();
    List<RecordedEpisode> episodes = new ArrayList<>();
    while (episodes.size() < 2 * PAIRS) {
      float[] observations = new float[LENGTH * 20];
      float[] actions = new float[LENGTH];
      float[] rewards = new float[LENGTH];
      IntStream.range(0, observations.length)
          .forEach(i -> observations[i] = (float) random.nextGaussian());
      IntStream.range(0, LENGTH).forEach(step -> actions[step] = random.nextInt(6));
      IntStream.range(0, LENGTH).forEach(step -> rewards[step] = observations[step * 20]);
      episodes.add(
          new RecordedEpisode(
              "", new Episode(Rows.of(20, observations), Rows.of(1, actions)), rewards, null));
    }
    return training(
        new Dataset(Spaces.of(Spaces.numbered("x", 20), ActionSpace.Discrete.of(6)), episodes),
        width);
  }

  /** The episodes that a run on Lava learns from, with 12 values and 4 actions. */
  static Speed.Work grid(int width) {
    Settings settings =
        new Settings(Map.of("task", "lava", "seed", "100", "dataset.episodes", "" + 2 * PAIRS));
    PolicySpec lava = PolicySpec.resolve(settings, Tasks::named);
    DatasetSettings wanted = settings.section("dataset", DatasetSettings.STANDARD);
    return training(
        SnapshotDataset.draw(lava, wanted, Expert.train(lava, wanted, Progress.NONE)), width);
  }

  private static Speed.Work training(Dataset data, int width) {
    List<Clip> clips = Clips.whole(data.episodes());
    List<Preference> answers =
        IntStream.range(0, PAIRS)
            .mapToObj(
                pair ->
                    new Preference(
                        clips.get(2 * pair),
                        clips.get(2 * pair + 1),
                        data.recorded().get(2 * pair).trueReturn()
                                > data.recorded().get(2 * pair + 1).trueReturn()
                            ? 1
                            : 0))
            .toList();
    Recipe recipe =
        Methods.named("baseline")
            .recipe(
                Settings.defaults()
                    .with("reward.width", width)
                    .with("reward.learning-rate", 1e-3)
                    .with("reward.epochs", EPOCHS));
    RewardModel[] trained = new RewardModel[1];
    return new Speed.Work(
        () ->
            trained[0] =
                recipe
                    .trainer()
                    .apply(new Seeds(100))
                    .fit(
                        new TrainingSet(data.spaces(), answers, clips),
                        recipe.pacing().fits(),
                        Progress.NONE),
        PAIRS * EPOCHS,
        () -> Agreement.of(trained[0], answers).meanLoss());
  }
}
