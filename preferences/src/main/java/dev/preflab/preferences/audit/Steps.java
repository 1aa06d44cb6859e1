package dev.preflab.preferences.audit;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.StepReward;
import java.util.BitSet;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** A sample of raw steps, in the form that a {@link StepReward} takes. */
record Steps(Spaces spaces, float[] observations, float[] actions, int count) {
  static Steps sample(Spaces spaces, List<Clip> clips, int count, RandomGenerator random) {
    int size = spaces.observationSize();
    int width = spaces.actions().width();
    var steps = new Steps(spaces, new float[count * size], new float[count * width], count);
    for (int i = 0; i < count; i++) {
      Clip clip = clips.get(random.nextInt(clips.size()));
      int t = random.nextInt(clip.start(), clip.end());
      clip.episode().observations().copyRow(t, steps.observations, i * size);
      clip.episode().actions().copyRow(t, steps.actions, i * width);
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

  /** Returns the steps' rewards as they are. */
  float[] rewards(StepReward reward) {
    float[] rewards = new float[count];
    reward.evaluate(observations, actions, count, rewards);
    return rewards;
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
