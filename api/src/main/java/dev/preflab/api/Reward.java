package dev.preflab.api;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.Version;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.RewardEvaluator;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.preferences.model.RewardScale;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.StepReward;
import dev.preflab.storage.Evidence;
import dev.preflab.storage.SavedModel;
import dev.preflab.storage.onnx.RewardOnnx;
import dev.preflab.storage.writers.OutputPaths;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A learned reward r(observation, action), which any thread may call. A clip whose sum leads by 1
 * is preferred with probability sigmoid(1).
 */
public final class Reward {
  private final SavedModel saved;
  private final Consumer<Path> saveEvidence;
  private final RewardEvaluator evaluator;

  private Reward(SavedModel saved, Consumer<Path> saveEvidence) {
    this.saved = saved;
    this.saveEvidence = saveEvidence;
    evaluator = saved.model().evaluator();
  }

  static Reward learned(
      RewardModel model, Dataset dataset, TrainingSet data, Map<String, Object> settings) {
    var provenance =
        new SavedModel.Provenance(Version.NUMBER, "arrays", data.preferences().size(), settings);
    return new Reward(
        new SavedModel(provenance, RewardScale.of(model, data.pool()), model),
        folder -> Evidence.save(folder, dataset, data.preferences(), data.pool()));
  }

  /** Opens the folder that {@link #save} or a command of preflab wrote. */
  public static Reward load(Path folder) {
    return new Reward(SavedModel.load(folder), _ -> {});
  }

  /** Returns the columns that it takes. */
  public Spaces spaces() {
    return saved.model().inputs().spaces();
  }

  /** Returns the reward of one step. Leave the action out if the episodes had none. */
  public double of(float[] observation, float... action) {
    return ofSteps(new float[][] {observation}, new float[][] {action})[0];
  }

  /** Returns the reward of each step, given as [step][column], for a reward without actions. */
  public float[] ofSteps(float[][] observations) {
    return ofSteps(observations, new float[observations.length][0]);
  }

  /** Returns the reward of each step, given as [step][column]. */
  public synchronized float[] ofSteps(float[][] observations, float[][] actions) {
    Clip steps = Clip.whole(StepTables.episode(spaces(), observations, actions));
    float[] rewards = new float[steps.length()];
    evaluator.score(List.of(steps), rewards, new float[rewards.length]);
    return rewards;
  }

  /**
   * Writes a folder for {@link #load}, and for {@code preflab score} and {@code export}. A reward
   * that was learned here, not loaded, also keeps its answers for {@code preflab audit}. A folder
   * that holds a reward already is refused.
   */
  public void save(Path folder) {
    for (String file : List.of(SavedModel.FILE_NAME, Evidence.FILE_NAME)) {
      require(
          !Files.exists(folder.resolve(file)),
          "%s already holds a reward (%s); choose another folder".formatted(folder, file));
    }
    OutputPaths.createParent(folder.resolve(SavedModel.FILE_NAME));
    saved.save(folder);
    saveEvidence.accept(folder);
  }

  /** Writes it as one ONNX file, which replaces any other of that name. */
  public void exportOnnx(Path file) {
    OutputPaths.createParent(file);
    RewardOnnx.write(saved, file);
  }

  /** Returns it with mean 0 and deviation 1, for PPO in an environment with these spaces. */
  StepReward standardisedFor(Spaces environment) {
    return saved.match("the reward", environment, "the environment").adapt(saved.scale().standardise(saved.model().evaluator()));
  }
}
