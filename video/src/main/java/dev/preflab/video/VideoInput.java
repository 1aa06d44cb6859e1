package dev.preflab.video;

import static dev.preflab.core.BadInputException.require;

import dev.preflab.core.BadInputException;
import dev.preflab.core.Progress;
import dev.preflab.core.Threads;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.VideoColumns;
import dev.preflab.storage.VideoEncoding;
import dev.preflab.storage.datasets.LoadedData;
import dev.preflab.storage.readers.VideoReference;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gives data the columns of its videos. They are encoded in the background, and reading them waits
 * for that.
 */
public final class VideoInput {
  private VideoInput() {}

  /**
   * Returns the data with columns for each camera that most episodes have; or as it is, if there is
   * none or the settings want none.
   */
  public static LoadedData addTo(
      LoadedData data, VideoSettings settings, Progress progress, Consumer<String> notes) {
    List<String> cameras =
        data.dataset().episodes().stream()
            .flatMap(
                episode ->
                    data.videosOf(episode).stream()
                        .filter(video -> Files.exists(video.path()))
                        .map(VideoReference::camera)
                        .distinct())
            .collect(
                Collectors.groupingBy(camera -> camera, LinkedHashMap::new, Collectors.counting()))
            .entrySet()
            .stream()
            .filter(camera -> 2 * camera.getValue() > data.dataset().recorded().size())
            .map(Map.Entry::getKey)
            .toList();
    boolean needed = data.dataset().spaces().observationSize() == 0;
    if (cameras.isEmpty()
        || data.dataset().spaces().holdsImages()
        || settings.encoder().equals(VideoSettings.NONE)) {
      require(!needed, "the data has nothing but video, so --encoder cannot be none");
      require(
          List.of(VideoSettings.AUTO, VideoSettings.NONE).contains(settings.encoder()),
          "--encoder needs videos, and most episodes have none; name them with --videos");
      return data;
    }
    Features features;
    try {
      features = open(settings, notes);
    } catch (BadInputException e) {
      if (needed || !settings.encoder().equals(VideoSettings.AUTO)) {
        throw e;
      }
      notes.accept("the reward does not see the video: " + reason(e));
      return data;
    }
    return start(
        data,
        cameras.stream()
            .flatMap(
                camera ->
                    Embedding.kinds(features.encoder).stream()
                        .flatMap(
                            encoded ->
                                VideoColumns.names(camera, encoded, Basis.columns(encoded))
                                    .stream()))
            .toList(),
        features,
        () ->
            new Embedding(data, features, settings.rate(), progress)
                .fit(cameras, settings.side(), notes));
  }

  private static Features open(VideoSettings settings, Consumer<String> notes) {
    boolean auto = settings.encoder().equals(VideoSettings.AUTO);
    try {
      return new Features(
          auto
              ? VideoSettings.STANDARD_ENCODER
              : settings.encoder().equals(VideoSettings.FRAMES) ? "" : settings.encoder(),
          settings.device(),
          settings.side());
    } catch (BadInputException e) {
      if (!auto || !settings.device().equals("cpu")) {
        throw e;
      }
      var plain = new Features("", settings.device(), settings.side());
      notes.accept("the reward sees the video as small frames alone: " + reason(e));
      return plain;
    }
  }

  static String reason(BadInputException fault) {
    return String.valueOf(fault.getMessage()).replaceFirst("^video: ", "");
  }

  /** Returns the data with the columns that a reward was learned with, if it has any. */
  public static LoadedData addLike(
      LoadedData data, @Nullable VideoEncoding encoding, String device, Progress progress) {
    if (encoding == null) {
      return data;
    }
    require(
        !data.videos().isEmpty(),
        "the reward sees video, and this data has none; name it with --videos");
    var features = new Features(encoding.encoder(), device, encoding.side());
    return start(
        data,
        encoding.blocks().stream()
            .flatMap(
                block ->
                    VideoColumns.names(block.camera(), block.encoded(), block.columns()).stream())
            .toList(),
        features,
        () -> new Embedding(data, features, encoding.rate(), progress).apply(encoding));
  }

  private static LoadedData start(
      LoadedData data, List<String> names, Features features, Supplier<Embedding.Result> work) {
    var result =
        new FutureTask<>(
            () -> {
              try (features) {
                return work.get();
              }
            });
    Thread.ofPlatform().daemon().name("preflab-video").start(result);
    List<Episode> episodes = data.dataset().episodes();
    return data.withFrames(
        names,
        IntStream.range(0, episodes.size())
            .<Rows>mapToObj(
                episode ->
                    new Awaited(result, episode, episodes.get(episode).length(), names.size()))
            .toList(),
        () -> Threads.await(result).encoding());
  }

  private record Awaited(Future<Embedding.Result> result, int episode, int count, int width)
      implements Rows {
    @Override
    public void copyRow(int row, float[] target, int at) {
      for (List<Rows> block : Threads.await(result).blocks()) {
        block.get(episode).copyRow(row, target, at);
        at += block.get(episode).width();
      }
    }
  }
}
