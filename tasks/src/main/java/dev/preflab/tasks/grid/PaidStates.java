package dev.preflab.tasks.grid;

import dev.preflab.rl.Episode;
import dev.preflab.rl.StepReward;
import dev.preflab.rl.StepView;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The poses of a layout, each with every memory that a reward can have there, and what it pays. */
final class PaidStates {
  /** A pose with a memory. Each array has a value for each row of the pose. */
  record State(LayoutModel.State pose, int[] next, float[] rewards, float[] lastRewards) {}

  private record Key(int pose, FloatBuffer memory, boolean first) {}

  private final List<Key> keys = new ArrayList<>();
  private final List<Integer> depths = new ArrayList<>();
  private final Map<Key, Integer> numbers = new HashMap<>();

  private PaidStates() {}

  /**
   * Returns those within the horizon; the first is the start. With no reward, the true one pays.
   */
  static List<State> of(LayoutModel model, @Nullable StepReward reward, int actions, int horizon) {
    if (reward == null) {
      return model.states().stream()
          .map(
              pose -> {
                float[] paid = new float[pose.next().length];
                Arrays.fill(paid, pose.trueReward());
                return new State(pose, pose.next(), paid, paid);
              })
          .toList();
    }
    var found = new PaidStates();
    found.number(new Key(0, FloatBuffer.allocate(reward.memory()), reward.memory() > 0), 1);
    List<State> states = new ArrayList<>();
    while (states.size() < found.keys.size()) {
      Key key = found.keys.get(states.size());
      int depth = found.depths.get(states.size());
      LayoutModel.State pose = model.states().get(key.pose);
      float[] rewards = new float[pose.next().length];
      float[] lastRewards = reward.seesTime() ? rewards.clone() : rewards;
      if (reward.seesTime()) {
        reward.pay(steps(pose, key, actions, Episode.End.CUT_OFF), lastRewards);
      }
      StepView steps = steps(pose, key, actions, Episode.End.GOES_ON);
      reward.pay(steps, rewards);
      int[] next = new int[rewards.length];
      Arrays.setAll(
          next,
          row ->
              depth == horizon
                  ? 0
                  : found.number(
                      new Key(
                          pose.next()[row],
                          FloatBuffer.wrap(steps.memory(), row * reward.memory(), reward.memory()),
                          false),
                      depth + 1));
      states.add(new State(pose, next, rewards, lastRewards));
    }
    return states;
  }

  private int number(Key key, int depth) {
    return numbers.computeIfAbsent(
        key,
        _ -> {
          keys.add(key);
          depths.add(depth);
          return keys.size() - 1;
        });
  }

  private static StepView steps(LayoutModel.State pose, Key key, int actions, Episode.End end) {
    int rows = pose.next().length;
    int size = key.memory.remaining();
    var steps = StepView.atStart(pose.observations(), new float[rows], rows, size);
    for (int row = 0; row < rows; row++) {
      steps.actions()[row] = row % actions;
      steps.first()[row] = key.first;
      steps.ends()[row] = end;
      key.memory.get(key.memory.position(), steps.memory(), row * size, size);
    }
    return steps;
  }
}
