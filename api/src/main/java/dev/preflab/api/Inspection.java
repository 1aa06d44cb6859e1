package dev.preflab.api;

import dev.preflab.core.Names;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.datasets.ColumnChoice;
import dev.preflab.storage.datasets.DataFiles;
import dev.preflab.storage.datasets.LoadedData;
import dev.preflab.storage.readers.VideoReference;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a file holds.
 *
 * @param actionKind discrete, continuous or none
 * @param returns each episode's true return, in the order of the ids; null without rewards
 * @param pairs the number of labelled pairs; null except for a pair file
 * @param cameras those that have a video for some episode
 */
public record Inspection(
    String kind,
    int episodes,
    long steps,
    int observationSize,
    List<Integer> observationShape,
    List<String> observationNames,
    String actionKind,
    List<String> actionNames,
    List<String> episodeIds,
    List<Integer> lengths,
    @Nullable List<Double> returns,
    @Nullable Integer pairs,
    List<String> cameras,
    List<String> notes) {
  static Inspection of(List<Path> paths, ColumnChoice columns) {
    LoadedData data = DataFiles.read(paths, columns);
    Dataset dataset = data.dataset();
    Spaces spaces = dataset.spaces();
    List<RecordedEpisode> recorded = dataset.recorded();
    return new Inspection(
        data.kind().description(),
        recorded.size(),
        dataset.steps(),
        spaces.observationSize(),
        spaces.observationShape(),
        spaces.observationNames(),
        Names.kebab(spaces.actions().getClass().getSimpleName()),
        spaces.actions().names(),
        recorded.stream().map(RecordedEpisode::id).toList(),
        dataset.episodes().stream().map(Episode::length).toList(),
        dataset.hasRewards() ? recorded.stream().map(RecordedEpisode::trueReturn).toList() : null,
        data.preferences().isEmpty() ? null : data.preferences().size(),
        dataset.episodes().stream()
            .flatMap(episode -> data.videosOf(episode).stream())
            .map(VideoReference::camera)
            .distinct()
            .toList(),
        data.notes());
  }
}
