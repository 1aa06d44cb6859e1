package dev.preflab.labelling.views;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.Episode;
import dev.preflab.session.source.ClipSource;
import dev.preflab.storage.readers.VideoReference;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Shows clips of recorded episodes, with their videos where they have any. */
public final class RecordedViews implements ClipViews {
  private final ClipSource source;
  private final Map<Episode, List<VideoReference>> videos;

  /** The page knows a file by a name made from its path, and can ask for no other. */
  private final Map<String, VideoFile> files = new ConcurrentHashMap<>();

  /** Converts some steps of a video to WebM. */
  @FunctionalInterface
  public interface Converter {
    Path convert(VideoReference video, int start, int steps);
  }

  private final Converter converter;

  /** What can be converted: only clips that have been shown. */
  private final Map<String, Supplier<Path>> conversions = new ConcurrentHashMap<>();

  public RecordedViews(
      ClipSource source, Map<Episode, List<VideoReference>> videos, Converter converter) {
    this.converter = converter;
    this.source = source;
    this.videos = Map.copyOf(videos);
    videos.values().stream()
        .flatMap(List::stream)
        .map(VideoReference::path)
        .distinct()
        .forEach(path -> files.put(mediaName(path), new VideoFile(path)));
  }

  private static String mediaName(Path path) {
    return UUID.nameUUIDFromBytes(path.toString().getBytes(StandardCharsets.UTF_8)).toString();
  }

  @Override
  public ClipView show(Clip clip) {
    List<Footage> footage = new ArrayList<>();
    String notice =
        videos.isEmpty() || videos.containsKey(clip.episode())
            ? null
            : "This episode has no video.";
    for (VideoReference video : videos.getOrDefault(clip.episode(), List.of())) {
      var file = new VideoFile(video.path());
      if (file.exists()) {
        double start = video.startSeconds() + clip.start() / video.fps();
        String converted = "%s-%s-%d".formatted(mediaName(video.path()), start, clip.length());
        conversions.put(converted, () -> converter.convert(video, clip.start(), clip.length()));
        footage.add(
            new Footage.Video(
                video.camera(),
                mediaName(video.path()),
                file.name(),
                start,
                video.fps(),
                converted));
      } else {
        notice = "The video " + file.name() + " is missing.";
      }
    }
    return ClipView.of(source.spaces(), clip, source.describe(clip.episode()).id())
        .withFootage(footage, notice);
  }

  @Override
  public Optional<Media> media(String name) {
    return Optional.ofNullable(files.get(name))
        .flatMap(VideoFile::media)
        .or(
            () ->
                Optional.ofNullable(conversions.get(name))
                    .map(conversion -> new Media.File("video/webm", conversion.get())));
  }

  /** Returns the videos that are named but do not exist. */
  public List<Path> missingFiles() {
    return files.values().stream()
        .filter(file -> !file.exists())
        .map(VideoFile::path)
        .sorted()
        .toList();
  }
}
