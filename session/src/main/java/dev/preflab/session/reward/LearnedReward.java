package dev.preflab.session.reward;

import dev.preflab.core.Version;
import dev.preflab.preferences.explanations.Posterior;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.preferences.model.RewardScale;
import dev.preflab.session.source.ClipSource;
import dev.preflab.storage.Evidence;
import dev.preflab.storage.SavedModel;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A reward with all that it was learned from.
 *
 * @param data what the teacher said, without derived preferences, and a sample of the clips
 * @param found the search that it came from, once its session has no more use for that
 */
public record LearnedReward(
    ClipSource source, RewardModel model, TrainingSet data, @Nullable Posterior found) {
  public RewardScale scale() {
    return RewardScale.of(model, data.pool());
  }

  /** Returns it in the form that a folder keeps, with the settings of its run. */
  public StoredReward stored(Map<String, Object> settings) {
    return new StoredReward(saved(settings), evidence());
  }

  public SavedModel saved(Map<String, Object> settings) {
    return new SavedModel(
        new SavedModel.Provenance(Version.NUMBER, source.name(), data.feedback().size(), settings),
        scale(),
        model);
  }

  public Evidence evidence() {
    return Evidence.of(data, source::describe);
  }

  public SavedAudit audit(Map<String, Object> settings) {
    return SavedAudit.begin(evidence(), settings).finish(saved(settings), found);
  }
}
