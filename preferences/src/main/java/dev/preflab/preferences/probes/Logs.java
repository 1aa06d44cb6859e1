package dev.preflab.preferences.probes;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Spaces;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The clips that probes are made from, and that they must be comparable with.
 *
 * @param length of the longest
 * @param end what follows a probe that has not terminated
 */
record Logs(Spaces spaces, List<Clip> clips, int length, Episode.End end) {
  static Logs of(Spaces spaces, List<Clip> clips) {
    return new Logs(
        spaces,
        clips,
        clips.stream().mapToInt(Clip::length).max().orElseThrow(),
        clips.stream().allMatch(Clip::isWhole) ? Episode.End.CUT_OFF : Episode.End.GOES_ON);
  }

  /** Returns one step, as a clip. */
  Clip anyStep(RandomGenerator random) {
    Clip clip = clips.get(random.nextInt(clips.size()));
    return new Clip(clip.episode(), random.nextInt(clip.start(), clip.end()), 1);
  }

  /** Returns all steps of these clips, in order. */
  static Stream<Clip> steps(List<Clip> clips) {
    return clips.stream()
        .flatMap(
            clip ->
                IntStream.range(clip.start(), clip.end())
                    .mapToObj(t -> new Clip(clip.episode(), t, 1)));
  }

  static float[] observation(Clip clip, int step) {
    return clip.episode().observations().row(clip.start() + step);
  }

  static float[] action(Clip clip, int step) {
    return clip.episode().actions().row(clip.start() + step);
  }
}
