package dev.preflab.rl.ppo;

import dev.preflab.rl.Episode;
import dev.preflab.rl.StepReward;
import dev.preflab.rl.StepView;
import org.jspecify.annotations.Nullable;

/**
 * Hands rollouts to a reward: a step of all copies at a time if it sees time, else in large
 * batches.
 */
final class PaidRollouts implements RewardSource {
  /** Images become floats a few at a time. */
  private static final int MOST_VALUES = 1 << 21;

  private final StepReward reward;
  private @Nullable StepView steps;

  PaidRollouts(StepReward reward) {
    this.reward = reward;
  }

  @Override
  public void fill(Rollout rollout, float[] rewards) {
    int size = rollout.observations().width();
    int width = rollout.actions().length / rollout.steps();
    int atOnce =
        reward.seesTime() ? rollout.copies() : Math.clamp(MOST_VALUES / size, 1, rollout.steps());
    float[] paid = new float[atOnce];
    for (int first = 0; first < rollout.steps(); first += atOnce) {
      int count = Math.min(atOnce, rollout.steps() - first);
      if (steps == null || steps.count() != count) {
        steps =
            StepView.atStart(
                new float[count * size], new float[count * width], count, reward.memory());
      }
      System.arraycopy(rollout.actions(), first * width, steps.actions(), 0, count * width);
      for (int i = 0; i < count; i++) {
        rollout.observations().copyRow(first + i, steps.observations(), i * size);
        steps.ends()[i] =
            rollout.ended(first + i)
                ? Episode.End.of(rollout.terminated()[first + i])
                : Episode.End.GOES_ON;
      }
      reward.pay(steps, paid);
      System.arraycopy(paid, 0, rewards, first, count);
      for (int i = 0; i < count; i++) {
        steps.first()[i] = rollout.ended(first + i);
        rewards[first + i] +=
            reward.shareOfOwn() == 0
                ? 0
                : (float) (reward.shareOfOwn() * rollout.trueRewards()[first + i]);
      }
    }
  }
}
