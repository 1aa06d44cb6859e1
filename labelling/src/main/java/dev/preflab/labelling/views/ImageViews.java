package dev.preflab.labelling.views;

import dev.preflab.nn.ImageShape;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Spaces;
import dev.preflab.storage.Pictures;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Plays the pictures that a reward sees, in place of time series of their pixels. */
public final class ImageViews implements ClipViews {
  private static final int MOST_FRAMES = 100;
  private static final double STEPS_PER_SECOND = 10;

  /** Far more than are on screens or within reach of an undo. */
  private static final int KEPT = 256;

  private static final String PREFIX = "frame-";

  private final ClipViews inner;
  private final ImageShape shape;
  private final SequencedMap<String, Episode> shown = new LinkedHashMap<>();

  private ImageViews(ClipViews inner, ImageShape shape) {
    this.inner = inner;
    this.shape = shape;
  }

  /** Adds the pictures to other views, if the observations are images. */
  public static ClipViews around(ClipViews inner, Spaces spaces) {
    return spaces.holdsImages() ? new ImageViews(inner, spaces.image()) : inner;
  }

  @Override
  public ClipView show(Clip clip) {
    String key = PREFIX + clip.episode().contentHash();
    synchronized (shown) {
      shown.putLast(key, clip.episode());
      if (shown.size() > KEPT) {
        shown.pollFirstEntry();
      }
    }
    int frames = Math.min(MOST_FRAMES, clip.length());
    List<String> media =
        IntStream.range(0, frames)
            .mapToObj(frame -> key + "." + (clip.start() + (long) frame * clip.length() / frames))
            .toList();
    ClipView view = inner.show(clip);
    return new ClipView(
        view.episode(),
        view.start(),
        view.length(),
        view.madeUp(),
        view.terminated(),
        view.stride(),
        new float[view.observations().length][0],
        view.actions(),
        Stream.concat(
                view.footage().stream(), Stream.of(new Footage.Frames("", media, STEPS_PER_SECOND)))
            .toList(),
        view.notice());
  }

  @Override
  public Optional<Media> media(String name) {
    if (!name.matches(PREFIX + "\\w+\\.\\d{1,9}")) {
      return inner.media(name);
    }
    int dot = name.indexOf('.');
    int step = Integer.parseInt(name.substring(dot + 1));
    Episode episode;
    synchronized (shown) {
      episode = shown.get(name.substring(0, dot));
    }
    return Optional.ofNullable(episode)
        .filter(known -> step < known.length())
        .map(
            known ->
                new Media.Bytes("image/png", Pictures.png(shape, known.observations().row(step))));
  }
}
