package dev.preflab.session.online;

import static java.util.Objects.requireNonNull;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.Camera;
import dev.preflab.rl.Episode;
import dev.preflab.rl.RecordedEpisode;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * What is known of each clip besides its steps, for as long as the clip is in use. Teachers, the
 * camera and the checkpoint read it; the learner never does. Any thread may call it.
 */
final class ClipOrigins {
  /**
   * Where a clip came from.
   *
   * @param episode counts the episodes of all copies
   * @param start the clip's first step in that episode
   */
  record Origin(long episode, int start, float[] trueRewards, Camera.Take take) {}

  private final Map<Episode, Origin> origins = Collections.synchronizedMap(new WeakHashMap<>());

  /** Returns a clip of steps of its own, so that it keeps no whole episode in memory. */
  Clip add(Episode steps, Origin origin) {
    origins.put(steps, origin);
    return Clip.whole(steps);
  }

  Origin of(Clip clip) {
    return requireNonNull(origins.get(clip.episode()));
  }

  float[] trueRewards(Episode steps) {
    return of(Clip.whole(steps)).trueRewards();
  }

  double trueReturn(Clip clip) {
    return recorded(clip, true).trueReturn();
  }

  /** Returns what users call a clip. */
  String name(Clip clip) {
    Origin origin = of(clip);
    return origin.episode() + "@" + origin.start();
  }

  /** Returns what stored labels call a clip. After a resume, a name alone may recur. */
  String key(Clip clip) {
    return clip.episode().contentHash() + "-" + name(clip);
  }

  RecordedEpisode recorded(Clip clip, boolean withRewards) {
    return new RecordedEpisode(
        name(clip), clip.episode(), withRewards ? of(clip).trueRewards() : null, null);
  }

  /** Counts the steps that these clips hold, each once. */
  long distinctSteps(List<Clip> clips) {
    Map<Long, BitSet> steps = new HashMap<>();
    for (Clip clip : clips.stream().filter(each -> !each.isMadeUp()).toList()) {
      Origin origin = of(clip);
      steps
          .computeIfAbsent(origin.episode(), _ -> new BitSet())
          .set(origin.start(), origin.start() + clip.length());
    }
    return steps.values().stream().mapToLong(BitSet::cardinality).sum();
  }
}
