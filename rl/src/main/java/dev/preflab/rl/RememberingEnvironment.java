package dev.preflab.rl;

import dev.preflab.core.Seeds;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An environment whose observations end with what a reward remembers, so that a policy can see it.
 */
public final class RememberingEnvironment extends EnvironmentWrapper {
  private static final String PREFIX = "reward_memory_";

  private final StepReward reward;
  private final Transition own;
  private final StepView steps;
  private final float[] paid;

  /** Takes over the inner environment. The memory is all zeros at an episode's start. */
  public RememberingEnvironment(Environment inner, StepReward reward) {
    super(inner);
    this.reward = reward;
    own = new Transition(copies(), inner.spaces().observationSize());
    steps =
        StepView.atStart(
            own.observations().clone(),
            new float[copies() * inner.spaces().actions().width()],
            copies(),
            reward.memory());
    paid = new float[copies()];
  }

  /** Returns how many of these observations, at their end, are a reward's memory. */
  public static int memoryIn(Spaces spaces) {
    return (int)
        spaces.observationNames().reversed().stream()
            .takeWhile(name -> name.startsWith(PREFIX))
            .count();
  }

  /** Returns the same reward, of observations that have this many values before its memory. */
  public static StepReward overlooking(StepReward reward, int size) {
    return reward.through(
        (steps, rewards) -> {
          float[] plain = new float[steps.count() * size];
          IntStream.range(0, steps.count())
              .forEach(
                  i ->
                      System.arraycopy(
                          steps.observations(),
                          i * (size + reward.memory()),
                          plain,
                          i * size,
                          size));
          reward.pay(steps.showing(plain, steps.actions()), rewards);
        });
  }

  @Override
  public void reset(Seeds seeds, float[] observations) {
    inner.reset(seeds, own.observations());
    Arrays.fill(steps.first(), true);
    goOn(observations);
  }

  @Override
  public void step(float[] actions, Transition outcome) {
    inner.step(actions, own);
    System.arraycopy(actions, 0, steps.actions(), 0, steps.actions().length);
    reward.pay(steps, paid);
    join(own.finalObservations(), outcome.finalObservations());
    own.copyRewardsAndEndsTo(outcome);
    for (int copy = 0; copy < copies(); copy++) {
      steps.first()[copy] = own.ended(copy);
    }
    goOn(outcome.observations());
  }

  private void goOn(float[] observations) {
    IntStream.range(0, copies())
        .filter(copy -> steps.first()[copy])
        .forEach(
            copy ->
                Arrays.fill(
                    steps.memory(), copy * reward.memory(), (copy + 1) * reward.memory(), 0));
    System.arraycopy(own.observations(), 0, steps.observations(), 0, own.observations().length);
    join(own.observations(), observations);
  }

  private void join(float[] plain, float[] joined) {
    int size = plain.length / copies();
    int memory = reward.memory();
    for (int copy = 0; copy < copies(); copy++) {
      System.arraycopy(plain, copy * size, joined, copy * (size + memory), size);
      System.arraycopy(
          steps.memory(), copy * memory, joined, copy * (size + memory) + size, memory);
    }
  }

  @Override
  public Spaces spaces() {
    Spaces plain = inner.spaces();
    return Spaces.of(
        Stream.concat(
                plain.observationNames().stream(),
                Spaces.numbered(PREFIX, reward.memory()).stream())
            .toList(),
        plain.actions());
  }
}
