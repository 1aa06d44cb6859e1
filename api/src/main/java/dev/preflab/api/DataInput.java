package dev.preflab.api;
import java.util.LinkedHashMap;
import dev.preflab.storage.datasets.DataFiles;
import dev.preflab.video.VideoSettings;
import dev.preflab.storage.datasets.LoadedData;
import dev.preflab.labelling.views.VideoManifest;
import org.jspecify.annotations.Nullable;
import dev.preflab.storage.SavedModel;
import java.nio.file.Path;
import dev.preflab.video.Glimpse;
import dev.preflab.storage.datasets.ColumnChoice;
import java.util.List;
import dev.preflab.reports.Report;
import dev.preflab.core.Progress;
import java.util.Map;
import java.util.stream.Collectors;
import dev.preflab.video.VideoInput;
import dev.preflab.storage.VideoEncoding;

/** Reads data with its videos, whose columns are filled in the background. */
final class DataInput {
private DataInput() {}

/** Reads data to learn from.
 *
 * @param earlier how earlier answers' frames became columns, if they did */
static LoadedData read(List<Path> paths, ColumnChoice columns, VideoSettings video, @Nullable VideoEncoding earlier, Setup setup) {
LoadedData data = withManifest(DataFiles.read(paths, columns), video);
return earlier == null ? VideoInput.addTo(data, video, setup.progress(), setup::note) : VideoInput.addLike(data, earlier, video.device(), setup.progress()); }

/** Reads data in the form that a reward takes. */
static LoadedData readFor(SavedModel saved, List<Path> paths, VideoSettings video, Progress progress) {
return VideoInput.addLike(withManifest(DataFiles.readFor(saved, paths), video), saved.video(), video.device(), progress); }

private static LoadedData withManifest(LoadedData data, VideoSettings video) { return video.manifest().isEmpty() ? data : data.withVideos(VideoManifest.read(Path.of(video.manifest()), data.dataset())); }

/** Adds to a report the frames that a reward rates highest and lowest, if it sees any. */
static void addGlimpses(Report report, SavedModel saved, LoadedData data, VideoSettings video) {
Map<Boolean, List<Glimpse>> byHeight = Glimpse.of(saved, data, video.device()).stream().collect(Collectors.groupingBy(Glimpse::high, LinkedHashMap::new, Collectors.toList()));
byHeight.forEach((high, glimpses) -> report.heading(high ? "The frames that it rates highest" : "And lowest").text("On the right, each is tinted where covering it moves the video's score.").block("glimpses", glimpses.stream().map(glimpse -> Map.of("caption", "episode %s, step %d".formatted(glimpse.episode(), glimpse.step()), "picture", glimpse.picture(), "looks", glimpse.looks())).toList(), "dev/preflab/reports/glimpses.js")); }
}