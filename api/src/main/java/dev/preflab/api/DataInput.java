package dev.preflab.api;

import dev.preflab.core.Progress;
import dev.preflab.labelling.views.VideoManifest;
import dev.preflab.storage.SavedModel;
import dev.preflab.storage.VideoEncoding;
import dev.preflab.storage.datasets.ColumnChoice;
import dev.preflab.storage.datasets.DataFiles;
import dev.preflab.storage.datasets.LoadedData;
import dev.preflab.video.VideoInput;
import dev.preflab.video.VideoSettings;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads data with its videos, whose columns are filled in the background. */
final class DataInput {
  private DataInput() {}

  /**
   * Reads data to learn from.
   *
   * @param earlier how earlier answers' frames became columns, if they did
   */
  static LoadedData read(
      List<Path> paths,
      ColumnChoice columns,
      VideoSettings video,
      @Nullable VideoEncoding earlier,
      Setup setup) {
    LoadedData data = withManifest(DataFiles.read(paths, columns), video);
    return earlier == null
        ? VideoInput.addTo(data, video, setup.progress(), setup::note)
        : VideoInput.addLike(data, earlier, video.device(), setup.progress());
  }

  /** Reads data in the form that a reward takes. */
  static LoadedData readFor(
      SavedModel saved, List<Path> paths, VideoSettings video, Progress progress) {
    return VideoInput.addLike(
        withManifest(DataFiles.readFor(saved, paths), video),
        saved.video(),
        video.device(),
        progress);
  }

  private static LoadedData withManifest(LoadedData data, VideoSettings video) {
    return video.manifest().isEmpty()
        ? data
        : data.withVideos(VideoManifest.read(Path.of(video.manifest()), data.dataset()));
  }
}
