package dev.preflab.preferences.probes;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;

/** A clip while it is being made up. */
final class Draft {
  private final int size;
  private final int width;
  private final float[] observations;
  private final float[] actions;
  private int steps;

  Draft(Spaces spaces, int length) {
    size = spaces.observationSize();
    width = spaces.actions().width();
    observations = new float[length * size];
    actions = new float[length * width];
  }

  void add(float[] observation, float[] action) {
    System.arraycopy(observation, 0, observations, steps * size, size);
    System.arraycopy(action, 0, actions, steps++ * width, width);
  }

  void add(Episode episode, int step) {
    add(episode.observations().row(step), episode.actions().row(step));
  }

  Clip finish(Episode.End end, String how) {
    return Clip.whole(
        Episode.madeUp(
            new Rows.Floats(observations, 0, steps, size),
            new Rows.Floats(actions, 0, steps, width),
            end,
            how));
  }
}
