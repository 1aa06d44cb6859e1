package dev.preflab.session.offline;

import static java.util.Objects.requireNonNull;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.Dataset;
import dev.preflab.rl.Episode;
import java.nio.FloatBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The true rewards of a dataset. On a grid a step's reward follows from what it shows, so made-up
 * orders of logged steps have theirs too.
 */
final class LoggedSteps {
  private final Map<Episode, float[]> known;
  private final Map<FloatBuffer, Float> byStep = new HashMap<>();

  LoggedSteps(Dataset dataset) {
    known = dataset.trueRewards();
  }

  /** Says whether every step of a made-up clip was logged, so that its reward is known. */
  boolean cover(Clip clip) {
    return IntStream.range(0, clip.episode().length())
        .allMatch(t -> byStep().containsKey(step(clip.episode(), t)));
  }

  float[] rewards(Episode episode) {
    if (episode.madeUp().isEmpty()) {
      return requireNonNull(known.get(episode));
    }
    float[] rewards = new float[episode.length()];
    IntStream.range(0, rewards.length)
        .forEach(t -> rewards[t] = requireNonNull(byStep().get(step(episode, t))));
    return rewards;
  }

  private Map<FloatBuffer, Float> byStep() {
    if (byStep.isEmpty()) {
      known.forEach(
          (logged, rewards) ->
              IntStream.range(0, rewards.length)
                  .forEach(t -> byStep.put(step(logged, t), rewards[t])));
    }
    return byStep;
  }

  private static FloatBuffer step(Episode episode, int t) {
    return FloatBuffer.wrap(episode.observations().row(t));
  }
}
