package dev.preflab.labelling.views;

import dev.preflab.core.BadInputException;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.Camera;
import dev.preflab.session.online.PolicyClips;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Shows clips to people: with pictures where the environment can draw and replays exactly, and else
 * as values alone, with the reason.
 */
public final class Films implements ClipViews, AutoCloseable {
  /** Smooth enough for a clip of a second or two, and quick enough to draw between answers. */
  private static final int MOST_FRAMES = 30;

  /** Far more than are in stock, or within reach of an undo. */
  public static final int KEPT = 256;

  /** Faster motion than this is slowed down, so that a clip can be followed. */
  private static final double MOST_STEPS_PER_SECOND = 50;

  private final @Nullable Camera camera;
  private final PolicyClips clips;
  private final Consumer<String> notices;
  private final SequencedMap<String, List<byte[]>> framesByKey = new LinkedHashMap<>();
  private volatile @Nullable String problem;
  private volatile boolean closed;

  /**
   * The page itself draws the built-in tasks, and images show themselves, so those get no camera.
   */
  public Films(@Nullable Camera camera, PolicyClips clips, Consumer<String> notices) {
    this.camera = camera;
    this.clips = clips;
    this.notices = notices;
    clips.probeWhile(() -> !draws());
  }

  /** Draws a clip that is about to be shown. One failure ends all drawing. */
  @Override
  public void prepare(Clip clip) {
    if (camera == null || !draws() || clip.isMadeUp() || !frames(mediaKey(clip)).isEmpty()) {
      return;
    }
    try {
      keep(
          mediaKey(clip),
          camera.film(clips.take(clip), clip.episode().observations(), MOST_FRAMES));
    } catch (BadInputException e) {
      camera.close();
      if (problem == null && !closed) {
        problem = e.getMessage() + ". Clips are shown as time series.";
        notices.accept(problem);
      }
    }
  }

  /** Drawing a question takes about as long as a quick answer. */
  @Override
  public int questionsAhead() {
    return camera == null ? 0 : 3;
  }

  private String mediaKey(Clip clip) {
    return clip.isMadeUp() ? "" : clips.key(clip).replace('@', '-');
  }

  private synchronized void keep(String key, List<byte[]> frames) {
    framesByKey.putLast(key, frames);
    if (framesByKey.size() > KEPT) {
      framesByKey.pollFirstEntry();
    }
  }

  private synchronized List<byte[]> frames(String key) {
    List<byte[]> frames = framesByKey.get(key);
    if (frames == null) {
      return List.of();
    }
    framesByKey.putLast(key, frames);
    return frames;
  }

  @Override
  public ClipView show(Clip clip) {
    ClipView values = ClipView.of(clips.spaces(), clip, clips.describe(clip.episode()).id());
    String key = mediaKey(clip);
    List<String> media =
        IntStream.range(0, frames(key).size()).mapToObj(frame -> key + "." + frame).toList();
    return camera == null || problem != null || media.isEmpty()
        ? values.withFootage(List.of(), problem)
        : values.withFootage(
            List.of(
                new Footage.Frames(
                    "", media, Math.min(MOST_STEPS_PER_SECOND, camera.stepsPerSecond()))),
            null);
  }

  @Override
  public Optional<Media> media(String name) {
    if (!name.matches("[\\w-]+\\.\\d{1,4}")) {
      return Optional.empty();
    }
    int dot = name.indexOf('.');
    return frames(name.substring(0, dot)).stream()
        .skip(Integer.parseInt(name.substring(dot + 1)))
        .findFirst()
        .map(jpeg -> new Media.Bytes("image/jpeg", jpeg));
  }

  @Override
  public void close() {
    closed = true;
    if (camera != null) {
      camera.close();
    }
  }

  private boolean draws() {
    return camera != null && problem == null;
  }
}
