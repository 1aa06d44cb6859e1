package dev.preflab.session.reward;

import dev.preflab.core.Version;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.preferences.model.RewardScale;
import dev.preflab.session.source.ClipSource;
import dev.preflab.storage.Evidence;
import dev.preflab.storage.SavedModel;
import java.util.Map;

/**
 * A reward with all that it was learned from.
 *
 * @param data what the teacher said, without derived preferences, and a sample of the clips
 */
public record LearnedReward(ClipSource source, RewardModel model, TrainingSet data) {
  public RewardScale scale() {
    return RewardScale.of(model, data.pool());
  }

  /** Returns it in the form that a folder keeps, with the settings of its run. */
  public StoredReward stored(Map<String, Object> settings) {
    var provenance =
        new SavedModel.Provenance(
            Version.NUMBER, source.name(), data.preferences().size(), settings);
    return new StoredReward(
        new SavedModel(provenance, scale(), model), Evidence.of(data, source::describe));
  }
}
