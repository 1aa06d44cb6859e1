package dev.preflab.video;

import dev.preflab.storage.readers.VideoFolder;
import dev.preflab.storage.readers.VideoReference;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;

/** Some steps of an episode, in one camera's video. */
record Stretch(VideoReference video, List<Integer> steps) {
  /** Returns about so many steps in each second of an episode, with its first and its last. */
  static Stretch atRate(VideoReference video, int length, double rate) {
    return evenly(
        video,
        length,
        1 + Math.ceilDiv(length - 1, (int) Math.max(1, Math.round(video.fps() / rate))));
  }

  static Stretch evenly(VideoReference video, int length, int count) {
    return new Stretch(
        video,
        IntStream.range(0, count)
            .map(i -> (int) ((long) i * (length - 1) / Math.max(1, count - 1)))
            .distinct()
            .boxed()
            .toList());
  }

  List<Stretch> pieces(int most) {
    return steps.stream()
        .gather(Gatherers.windowFixed(most))
        .map(some -> new Stretch(video, some))
        .toList();
  }

  private List<Double> times() {
    return steps.stream().map(step -> video.startSeconds() + step / video.fps()).toList();
  }

  /** Returns it as Python takes it. */
  Map<String, Object> arguments() {
    return Map.of("path", video.path().toString(), "times", times());
  }

  /** Returns what is equal only for the same frames, wherever their file is. */
  List<?> key() {
    return List.of(VideoFolder.fingerprint(video.path()), times());
  }
}
