package dev.preflab.storage.datasets;

import dev.preflab.preferences.clips.Preference;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import dev.preflab.storage.readers.DataKind;
import dev.preflab.storage.readers.Recording;
import dev.preflab.storage.readers.VideoReference;
import java.util.List;
import java.util.Map;

/**
 * Users' data, ready to learn from. The keys of its {@link Dataset} do not depend on which columns
 * were chosen.
 *
 * @param preferences the labels of a pair file; other kinds have none
 * @param videos for each episode that has any, its videos: one for each chosen camera
 * @param notes what was left out or is missing, in words for the user
 * @param recordings the sources, whose episodes in order are those of the dataset
 */
public record LoadedData(
    Dataset dataset,
    List<Preference> preferences,
    Map<Episode, List<VideoReference>> videos,
    List<String> notes,
    List<Recording> recordings) {
  public DataKind kind() {
    return recordings.getFirst().kind();
  }

  /** Returns an episode's videos; none if the data has no cameras or their files are missing. */
  public List<VideoReference> videosOf(Episode episode) {
    return videos.getOrDefault(episode, List.of());
  }
}
