package dev.preflab.video;

import dev.preflab.core.Progress;
import dev.preflab.storage.readers.VideoReference;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Makes small videos that every browser plays. Any thread may call it. */
public final class Conversions implements AutoCloseable {
  private static final int PAGE_HEIGHT = 720;
  private static final int REPORT_HEIGHT = 240;

  private final Workers workers = Workers.withoutEncoder();

  /** Returns a WebM file with a frame for each of some steps. */
  public Path of(VideoReference video, int start, int steps) {
    return convert(video, start, steps, PAGE_HEIGHT);
  }

  /** Returns a small one for each of these episodes, which have so many steps. */
  public List<Path> small(List<Map.Entry<VideoReference, Integer>> episodes, Progress progress) {
    return workers.map(
        "Previews",
        episodes,
        episode -> convert(episode.getKey(), 0, episode.getValue(), REPORT_HEIGHT),
        progress);
  }

  private Path convert(VideoReference video, int start, int steps, int height) {
    return Cache.file(
        List.of("convert", new Stretch(video, List.of(start, start + steps)).key(), steps, height),
        file ->
            workers.call(
                "convert",
                Map.of(
                    "path",
                    video.path().toString(),
                    "start",
                    video.startSeconds() + start / video.fps(),
                    "fps",
                    video.fps(),
                    "steps",
                    steps,
                    "height",
                    height,
                    "out",
                    file.toString())));
  }

  @Override
  public void close() {
    workers.close();
  }
}
