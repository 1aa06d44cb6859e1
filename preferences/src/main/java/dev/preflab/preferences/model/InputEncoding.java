package dev.preflab.preferences.model;

import dev.preflab.nn.RunningMoments;
import dev.preflab.nn.Scaling;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Spaces;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Turns a step into a reward network's input: the observation and then the action, standardised. A
 * discrete action is one-hot, and is left unscaled.
 */
public record InputEncoding(Spaces spaces, Scaling scaling) {
  private static final int SAMPLED_IMAGES = 2048;

  /** Pixels lose their mean but share one factor, or one that rarely changes would become huge. */
  private static final float PIXEL_FACTOR = 1f / 64;

  public InputEncoding {
    if (scaling.mean().length != sizeOf(spaces) || scaling.factor().length != sizeOf(spaces)) {
      throw new IllegalArgumentException("the scaling does not fit the columns");
    }
  }

  /** Returns the encoding that standardises these clips. */
  public static InputEncoding fit(Spaces spaces, List<Clip> clips) {
    var moments = new RunningMoments(sizeOf(spaces));
    float[] row = new float[sizeOf(spaces)];
    long steps = clips.stream().mapToLong(Clip::length).sum();
    long every = spaces.holdsImages() ? Math.ceilDiv(steps, SAMPLED_IMAGES) | 1 : 1;
    long seen = 0;
    for (Clip clip : clips) {
      for (int t = clip.start(); t < clip.end(); t++) {
        if (seen++ % every == 0) {
          copyStep(spaces, clip.episode(), t, row);
          moments.add(row, 0);
        }
      }
    }
    Scaling scaling = moments.scaling();
    if (spaces.holdsImages()) {
      Arrays.fill(scaling.factor(), 0, spaces.observationSize(), PIXEL_FACTOR);
    }
    if (spaces.actions() instanceof ActionSpace.Discrete) {
      Arrays.fill(scaling.mean(), spaces.observationSize(), row.length, 0);
      Arrays.fill(scaling.factor(), spaces.observationSize(), row.length, 1);
    }
    return new InputEncoding(spaces, scaling);
  }

  /** Returns the encoding that leaves every value as it is. */
  public static InputEncoding raw(Spaces spaces) {
    return new InputEncoding(spaces, Scaling.uniform(sizeOf(spaces), 1));
  }

  private static int sizeOf(Spaces spaces) {
    return spaces.observationSize() + spaces.actions().names().size();
  }

  public int size() {
    return scaling.mean().length;
  }

  /** Returns a name for each input; those of a discrete action read {@code action=left}. */
  public List<String> names() {
    String prefix = spaces.actions() instanceof ActionSpace.Discrete ? "action=" : "";
    return Stream.concat(
            spaces.valueNames().stream(),
            spaces.actions().names().stream().map(name -> prefix + name))
        .toList();
  }

  /** Returns a key that is equal only for equal steps, which spares encoding an image again. */
  public Object identity(Episode episode, int step) {
    return List.of(
        episode.observations().identity(step), FloatBuffer.wrap(episode.actions().row(step)));
  }

  /** Writes the input for one step of an episode to the start of {@code row}. */
  public void encode(Episode episode, int step, float[] row) {
    copyStep(spaces, episode, step, row);
    scaling.apply(row, 0);
  }

  /** Writes the input for one step of unpadded raw rows to the start of {@code row}. */
  public void encode(float[] observations, float[] actions, int step, float[] row) {
    int size = spaces.observationSize();
    int width = spaces.actions().width();
    System.arraycopy(observations, step * size, row, 0, size);
    System.arraycopy(actions, step * width, row, size, width);
    spreadAction(spaces, row);
    scaling.apply(row, 0);
  }

  private static void copyStep(Spaces spaces, Episode episode, int step, float[] row) {
    episode.observations().copyRow(step, row, 0);
    episode.actions().copyRow(step, row, spaces.observationSize());
    spreadAction(spaces, row);
  }

  private static void spreadAction(Spaces spaces, float[] row) {
    if (spaces.actions() instanceof ActionSpace.Discrete(List<String> choices)) {
      int at = spaces.observationSize();
      int choice = Objects.checkIndex((int) row[at], choices.size());
      Arrays.fill(row, at, at + choices.size(), 0);
      row[at + choice] = 1;
    }
  }
}
