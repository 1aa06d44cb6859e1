package dev.preflab.session.online;

import dev.preflab.core.Seeds;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.Camera;
import dev.preflab.rl.Episode;
import dev.preflab.rl.ObservationBuffer;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.Transition;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;

/**
 * Tiles episodes with clips while they are played, and keeps an even sample until it is taken. A
 * termination cuts a clip short: for the rest of its time, the episode has ended.
 */
final class ClipCutter implements ReplayableEpisodes.StepListener {
  private final Spaces spaces;
  private final int length;
  private final int capacity;
  private final ClipOrigins origins;

  /** The last steps of each copy, as rings that hold a clip and the step before it. */
  private final ObservationBuffer observations;

  private final float[][] rewards;
  private final int ring;

  /** Each copy's episode, and its steps so far. */
  private final long[] episodes;

  private final int[] steps;

  /** Each clip draws a lot from its tape's seed, and the lowest lots are kept. */
  private final TreeMap<Long, Clip> sample = new TreeMap<>();

  ClipCutter(Spaces spaces, int copies, int length, int capacity, ClipOrigins origins) {
    this.spaces = spaces;
    this.length = length;
    this.capacity = capacity;
    this.origins = origins;
    ring = length + 1;
    observations = ObservationBuffer.of(spaces, copies * ring);
    rewards = new float[copies][ring];
    episodes = new long[copies];
    steps = new int[copies];
  }

  @Override
  public void saw(ReplayableEpisodes.Tape tape, float[] seen, long[] numbers, Transition outcome) {
    boolean tapeEnds = tape.steps() * spaces.actions().width() == tape.actions()[0].length;
    for (int copy = 0; copy < steps.length; copy++) {
      steps[copy] = numbers[copy] == episodes[copy] ? steps[copy] : 0;
      episodes[copy] = numbers[copy];
      observations.set(copy * ring + steps[copy] % ring, seen, copy * observations.width());
      rewards[copy][steps[copy]++ % ring] = outcome.rewards()[copy];
      boolean terminated = outcome.terminated()[copy];
      // At a time limit the last clip may overlap the one before, so that the end is seen too.
      // A shorter episode is a clip, unless only the tape's end made it so.
      if (terminated
          || steps[copy] % length == 0
          || (outcome.truncated()[copy] && (steps[copy] > length || !tapeEnds))) {
        long lot = new Seeds(tape.seed()).child("clips").child(tape.steps()).child(copy).value();
        if (sample.size() < capacity || lot < sample.lastKey()) {
          sample.put(lot, cut(tape, copy, terminated, outcome.truncated()[copy]));
        }
        if (sample.size() > capacity) {
          sample.pollLastEntry();
        }
      }
    }
  }

  private Clip cut(ReplayableEpisodes.Tape tape, int copy, boolean terminated, boolean truncated) {
    int width = spaces.actions().width();
    int count = terminated ? (steps[copy] - 1) % length + 1 : Math.min(length, steps[copy]);
    int start = steps[copy] - count;
    int[] rows = new int[count];
    float[] paid = new float[count];
    for (int step = 0; step < count; step++) {
      rows[step] = copy * ring + (start + step) % ring;
      paid[step] = rewards[copy][(start + step) % ring];
    }
    float[] history = tape.actions()[copy];
    int first = (tape.steps() - count) * width;
    Episode before =
        start == 0
            ? null
            : new Episode(
                observations.keep(copy * ring + (start - 1) % ring),
                Rows.of(width, Arrays.copyOfRange(history, first - width, first)));
    return origins.add(
        Episode.excerpt(
            observations.keep(rows),
            Rows.of(width, Arrays.copyOfRange(history, first, first + count * width)),
            terminated || (truncated && start == 0)
                ? Episode.End.of(terminated)
                : Episode.End.GOES_ON,
            new Episode.Place(episodes[copy], start, before)),
        new ClipOrigins.Origin(
            episodes[copy],
            start,
            paid,
            new Camera.Take(
                new Seeds(tape.seed()), copy, new Rows.Floats(history, 0, tape.steps(), width))));
  }

  /** Returns the sample of the clips that were completed since the last call. */
  List<Clip> take() {
    List<Clip> clips = List.copyOf(sample.values());
    sample.clear();
    return clips;
  }
}
