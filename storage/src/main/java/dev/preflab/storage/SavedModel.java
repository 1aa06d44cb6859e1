package dev.preflab.storage;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.preferences.model.RewardScale;
import dev.preflab.rl.LoggedReward;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.StepMatch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A reward model as a run's folder keeps it, with where it came from.
 *
 * @param video null unless it sees one
 */
public record SavedModel(
    Provenance provenance, RewardScale scale, RewardModel model, @Nullable VideoEncoding video) {
  public static final String FILE_NAME = "model.json";
  private static final StoredFormat FORMAT =
      new StoredFormat("preflab-model", 4, Upgrades::describeModel);

  /**
   * Where a model came from.
   *
   * @param data the task or the file that it was learned on
   * @param labels how many answers it was trained on
   * @param settings every setting of its run, the method and the seed among them
   */
  public record Provenance(
      String preflabVersion, String data, int labels, Map<String, Object> settings) {}

  public SavedModel(Provenance provenance, RewardScale scale, RewardModel model) {
    this(provenance, scale, model, null);
  }

  public void save(Path folder) {
    FORMAT.write(folder.resolve(FILE_NAME), this, false);
  }

  /** Opens a run's folder, or its model file. */
  public static SavedModel load(Path path) {
    return FORMAT.read(Files.isDirectory(path) ? path.resolve(FILE_NAME) : path, SavedModel.class);
  }

  /** Returns how the steps of a task become this reward's, or throws if they cannot. */
  public StepMatch match(String taker, Spaces given, String task) {
    require(
        video == null,
        taker
            + " sees video, so it can only score recorded episodes; learn it with --encoder none for a simulator");
    Spaces own = LoggedReward.dropFrom(model.spaces());
    // Release 0.1.0 had another rule for a simulator's names, but the same order.
    boolean renamed =
        provenance.preflabVersion().equals("0.1.0")
            && provenance.data().equals(task)
            && own.observationShape().equals(given.observationShape())
            && own.actions().names().size() == given.actions().names().size();
    try {
      return StepMatch.of(own, taker, given, task);
    } catch (BadInputException e) {
      if (renamed) {
        return StepMatch.asTheyAre(given);
      }
      throw e;
    }
  }

  /** Throws if the folder has a model that only a newer release may replace. */
  public static void requireNotNewer(Path folder) {
    FORMAT.requireNotNewer(folder.resolve(FILE_NAME));
  }
}
