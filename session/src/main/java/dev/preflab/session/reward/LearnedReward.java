package dev.preflab.session.reward;

import dev.preflab.core.Progress;
import dev.preflab.core.Version;
import dev.preflab.preferences.explanations.Posterior;
import dev.preflab.preferences.formula.WithoutVideo;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.preferences.model.RewardScale;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.session.source.ClipSource;
import dev.preflab.storage.Evidence;
import dev.preflab.storage.SavedModel;
import dev.preflab.storage.VideoEncoding;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A reward with all that it was learned from.
 *
 * @param name of the data or the task
 * @param sources say what is known of each episode
 * @param video how frames became its columns, if it has any such
 * @param data what the teacher said, without derived preferences, and a sample of the clips
 * @param found the search that it came from, once its session has no more use for that
 */
public record LearnedReward(
    String name,
    Function<Episode, RecordedEpisode> sources,
    @Nullable VideoEncoding video,
    RewardModel model,
    TrainingSet data,
    @Nullable Posterior found) {
  /** Returns it without the columns of a video that it turned out not to need. */
  public static LearnedReward of(
      ClipSource source, RewardModel model, TrainingSet data, @Nullable Posterior found) {
    var narrowing = new WithoutVideo(data.spaces());
    return narrowing
        .of(model)
        .map(
            narrow ->
                new LearnedReward(
                    source.name(),
                    episode -> source.describe(narrowing.original(episode)),
                    null,
                    narrow,
                    new TrainingSet(
                        narrow.spaces(),
                        data.feedback().stream()
                            .map(answer -> answer.about(narrowing::of))
                            .toList(),
                        data.pool().stream().map(narrowing::of).toList(),
                        data.guidance()),
                    null))
        .orElseGet(
            () ->
                new LearnedReward(
                    source.name(), source::describe, source.video(), model, data, found));
  }

  public RewardScale scale() {
    return RewardScale.of(model, data.pool());
  }

  /** Returns it in the form that a folder keeps, with the settings of its run. */
  public StoredReward stored(Map<String, Object> settings) {
    return new StoredReward(saved(settings), evidence());
  }

  public SavedModel saved(Map<String, Object> settings) {
    return new SavedModel(
        new SavedModel.Provenance(Version.NUMBER, name, data.feedback().size(), settings),
        scale(),
        model,
        video);
  }

  public Evidence evidence() {
    return Evidence.of(data, sources);
  }

  public SavedAudit audit(Map<String, Object> settings) {
    return SavedAudit.begin(evidence(), settings).finish(saved(settings), found, Progress.NONE);
  }
}
