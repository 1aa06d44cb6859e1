package dev.preflab.rl;

/** A reward that is handed out step by step, in batches. One thread uses it at a time. */
@FunctionalInterface
public interface StepReward {
  /** Writes the reward of each step, and updates the memory. */
  void pay(StepView steps, float[] rewards);

  /** Returns how many values it remembers of an episode's earlier steps. */
  default int memory() {
    return 0;
  }

  /** Says whether a step's reward depends on more than its own values. */
  default boolean seesTime() {
    return false;
  }

  /**
   * Returns the multiple of the environment's own reward that a learner adds to it, which is 0
   * unless it is a repair.
   */
  default double shareOfOwn() {
    return 0;
  }

  /** Writes the rewards of steps that have no history, given as unpadded rows of raw values. */
  default void evaluate(float[] observations, float[] actions, int count, float[] rewards) {
    pay(StepView.atStart(observations, actions, count, memory()), rewards);
  }

  /** Returns the reward of each step of an episode. */
  default float[] rewards(Episode episode) {
    int size = episode.observations().width();
    int width = episode.actions().width();
    int atOnce = seesTime() ? 1 : episode.length();
    var steps =
        StepView.atStart(new float[atOnce * size], new float[atOnce * width], atOnce, memory());
    float[] rewards = new float[episode.length()];
    float[] paid = new float[atOnce];
    for (int first = 0; first < rewards.length; first += atOnce) {
      for (int i = 0; i < atOnce; i++) {
        episode.observations().copyRow(first + i, steps.observations(), i * size);
        episode.actions().copyRow(first + i, steps.actions(), i * width);
      }
      steps.first()[0] = first == 0;
      steps.ends()[atOnce - 1] =
          first + atOnce == rewards.length ? episode.end() : Episode.End.GOES_ON;
      pay(steps, paid);
      System.arraycopy(paid, 0, rewards, first, atOnce);
    }
    return rewards;
  }

  /** Returns a reward that is paid in another way, and remembers what this one does. */
  default StepReward through(StepReward wrapper) {
    StepReward inner = this;
    return new StepReward() {
      @Override
      public void pay(StepView steps, float[] rewards) {
        wrapper.pay(steps, rewards);
      }

      @Override
      public int memory() {
        return inner.memory();
      }

      @Override
      public boolean seesTime() {
        return inner.seesTime();
      }

      @Override
      public double shareOfOwn() {
        return inner.shareOfOwn();
      }
    };
  }
}
