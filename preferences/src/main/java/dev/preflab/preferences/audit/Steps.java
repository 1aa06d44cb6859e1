package dev.preflab.preferences.audit;

import dev.preflab.core.Sampling;
import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Episode;
import dev.preflab.rl.Rows;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.StepReward;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A sample of raw steps, in the form that a {@link StepReward} takes.
 *
 * @param clips those that the steps are of, in order, for a reward that sees time; else empty
 */
record Steps(Spaces spaces, float[] observations, float[] actions, int count, List<Clip> clips) {
  private static final int LEAST_CLIPS = 16;

  /** Returns single steps. */
  static Steps sample(Spaces spaces, List<Clip> clips, int count, RandomGenerator random) {
    List<Clip> single = new ArrayList<>();
    while (single.size() < count) {
      Clip clip = clips.get(random.nextInt(clips.size()));
      single.add(new Clip(clip.episode(), random.nextInt(clip.start(), clip.end()), 1));
    }
    return of(spaces, single, List.of());
  }

  /** Returns whole clips, with about this many steps in all. */
  static Steps sampleClips(Spaces spaces, List<Clip> clips, int count, RandomGenerator random) {
    List<Clip> chosen =
        Sampling.atMost(
            Math.max(
                LEAST_CLIPS,
                (int) (count / clips.stream().mapToInt(Clip::length).average().orElseThrow())),
            clips,
            random);
    return of(spaces, chosen, chosen);
  }

  private static Steps of(Spaces spaces, List<Clip> copied, List<Clip> kept) {
    int size = spaces.observationSize();
    int width = spaces.actions().width();
    int count = copied.stream().mapToInt(Clip::length).sum();
    var steps = new Steps(spaces, new float[count * size], new float[count * width], count, kept);
    int i = 0;
    for (Clip clip : copied) {
      for (int t = clip.start(); t < clip.end(); t++, i++) {
        clip.episode().observations().copyRow(t, steps.observations, i * size);
        clip.episode().actions().copyRow(t, steps.actions, i * width);
      }
    }
    return steps;
  }

  /** Returns the number of inputs: a discrete action is one, as is each other column. */
  int inputs() {
    return spaces.observationSize() + spaces.actions().width();
  }

  String name(int input) {
    int size = spaces.observationSize();
    return input < size
        ? spaces.observationNames().get(input)
        : isChoice(input) ? "action" : spaces.actions().names().get(input - size);
  }

  private boolean isChoice(int input) {
    return input >= spaces.observationSize() && spaces.actions() instanceof ActionSpace.Discrete;
  }

  /** Returns the columns of the encoded step that an input fills. */
  BitSet encodedColumns(int input) {
    var columns = new BitSet();
    columns.set(input, input + (isChoice(input) ? spaces.actions().names().size() : 1));
    return columns;
  }

  float[] column(int input) {
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = array(input)[index(input, i)];
    }
    return values;
  }

  /** Returns the steps' rewards as they are or, of clips, each clip's return as an episode. */
  float[] rewards(StepReward reward) {
    float[] rewards = new float[clips.isEmpty() ? count : clips.size()];
    if (clips.isEmpty()) {
      reward.evaluate(observations, actions, count, rewards);
    }
    int size = spaces.observationSize();
    int width = spaces.actions().width();
    for (int clip = 0, first = 0; clip < clips.size(); first += clips.get(clip++).length()) {
      int length = clips.get(clip).length();
      for (float paid :
          reward.rewards(
              new Episode(
                  new Rows.Floats(observations, first * size, length, size),
                  new Rows.Floats(actions, first * width, length, width),
                  clips.get(clip).ending()))) {
        rewards[clip] += paid;
      }
    }
    return rewards;
  }

  /**
   * Returns a column in which each step has the next one's value or, of clips, that of the same
   * moment in the next clip.
   */
  float[] borrowed(float[] column) {
    int[] lengths =
        clips.isEmpty()
            ? IntStream.generate(() -> 1).limit(count).toArray()
            : clips.stream().mapToInt(Clip::length).toArray();
    float[] borrowed = new float[count];
    for (int clip = 0, first = 0; clip < lengths.length; first += lengths[clip++]) {
      int lender = (first + lengths[clip]) % count;
      for (int t = 0; t < lengths[clip]; t++) {
        borrowed[first + t] =
            column[
                lender
                    + (int) ((t + 1L) * lengths[(clip + 1) % lengths.length] - 1) / lengths[clip]];
      }
    }
    return borrowed;
  }

  /** Returns an input's value at every step of some clips. */
  DoubleStream valuesIn(List<Clip> others, int input) {
    int size = spaces.observationSize();
    float[] row = new float[inputs()];
    return others.stream()
        .flatMapToDouble(
            clip ->
                IntStream.range(clip.start(), clip.end())
                    .mapToDouble(
                        t -> {
                          (input < size ? clip.episode().observations() : clip.episode().actions())
                              .copyRow(t, row, input < size ? 0 : size);
                          return row[input];
                        }));
  }

  /** Returns the steps' rewards if one input had these values instead. */
  float[] rewardsWith(StepReward reward, int input, float[] values) {
    return rewardsWith(reward, new int[] {input}, new float[][] {values});
  }

  /** The same for several inputs. */
  float[] rewardsWith(StepReward reward, int[] inputs, float[][] values) {
    float[][] own = IntStream.of(inputs).mapToObj(this::column).toArray(float[][]::new);
    IntStream.range(0, inputs.length).forEach(i -> setColumn(inputs[i], values[i]));
    float[] rewards = rewards(reward);
    IntStream.range(0, inputs.length).forEach(i -> setColumn(inputs[i], own[i]));
    return rewards;
  }

  private void setColumn(int input, float[] values) {
    for (int i = 0; i < count; i++) {
      array(input)[index(input, i)] = values[i];
    }
  }

  private float[] array(int input) {
    return input < spaces.observationSize() ? observations : actions;
  }

  private int index(int input, int step) {
    int size = spaces.observationSize();
    return input < size ? step * size + input : step * spaces.actions().width() + input - size;
  }
}
