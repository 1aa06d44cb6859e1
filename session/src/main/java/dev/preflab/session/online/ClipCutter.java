package dev.preflab.session.online;

import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.Camera;
import dev.preflab.rl.Episode;
import dev.preflab.rl.ObservationBuffer;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;

/** Tiles episodes with clips while they are played, and keeps an even sample until it is taken. */
final class ClipCutter implements FixedLengthEpisodes.StepListener {
  private final Spaces spaces;
  private final int length;
  private final int horizon;
  private final int capacity;
  private final ClipOrigins origins;

  /** The last steps of all copies, as rings. */
  private final ObservationBuffer observations;

  private final float[][] rewards;

  /** Each clip draws a lot from its episode's seed, and the lowest lots are kept. */
  private final TreeMap<Long, Clip> sample = new TreeMap<>();

  ClipCutter(
      Spaces spaces, int copies, int length, int horizon, int capacity, ClipOrigins origins) {
    this.spaces = spaces;
    this.length = length;
    this.horizon = horizon;
    this.capacity = capacity;
    this.origins = origins;
    observations = ObservationBuffer.of(spaces, copies * length);
    rewards = new float[length][copies];
  }

  @Override
  public void saw(FixedLengthEpisodes.Tape tape, float[] seen, float[] trueRewards) {
    int slot = (tape.steps() - 1) % length;
    for (int copy = 0; copy < trueRewards.length; copy++) {
      observations.set(copy * length + slot, seen, copy * observations.width());
    }
    System.arraycopy(trueRewards, 0, rewards[slot], 0, trueRewards.length);
    // The last clip may overlap the one before, so that an episode's end is seen too.
    if (tape.steps() % length != 0 && tape.steps() != horizon) {
      return;
    }
    Seeds lots = new Seeds(tape.seed()).child("clips").child(tape.steps());
    for (int copy = 0; copy < trueRewards.length; copy++) {
      long lot = lots.child(copy).value();
      if (sample.size() < capacity || lot < sample.lastKey()) {
        sample.put(lot, cut(tape, copy));
      }
      if (sample.size() > capacity) {
        sample.pollLastEntry();
      }
    }
  }

  private Clip cut(FixedLengthEpisodes.Tape tape, int copy) {

    int width = spaces.actions().width();
    int start = tape.steps() - length;
    int[] rows = new int[length];
    float[] paid = new float[length];
    for (int step = 0; step < length; step++) {
      rows[step] = copy * length + (start + step) % length;
      paid[step] = rewards[(start + step) % length][copy];
    }
    float[] history = tape.actions()[copy];
    var take =
        new Camera.Take(
            new Seeds(tape.seed()), copy, new Rows.Floats(history, 0, tape.steps(), width));
    return origins.add(
        new Episode(
            observations.keep(rows),
            Rows.of(width, Arrays.copyOfRange(history, start * width, tape.steps() * width))),
        new ClipOrigins.Origin(tape.episode() * tape.actions().length + copy, start, paid, take));
  }

  /** Returns the sample of the clips that were completed since the last call. */
  List<Clip> take() {
    List<Clip> clips = List.copyOf(sample.values());
    sample.clear();
    return clips;
  }
}
