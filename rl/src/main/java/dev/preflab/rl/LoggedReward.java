package dev.preflab.rl;

import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The data's own reward as one more observation, the last. Only a repair gets to see it. */
public final class LoggedReward {
  public static final String NAME = "logged_reward";

  private record Appended(Rows rows, float[] rewards) implements Rows {
    @Override
    public int count() {
      return rows.count();
    }

    @Override
    public int width() {
      return rows.width() + 1;
    }

    @Override
    public void copyRow(int row, float[] target, int at) {
      rows.copyRow(row, target, at);
      target[at + rows.width()] = rewards[row];
    }
  }

  private LoggedReward() {}

  public static boolean isIn(Spaces spaces) {
    return !spaces.observationNames().isEmpty() && spaces.observationNames().getLast().equals(NAME);
  }

  public static Spaces addTo(Spaces spaces) {
    return spaces.withObservations(
        Stream.concat(spaces.observationNames().stream(), Stream.of(NAME)).toList());
  }

  /** Returns the spaces without it, whether they had it or not. */
  public static Spaces dropFrom(Spaces spaces) {
    return isIn(spaces)
        ? spaces.withObservations(
            spaces.observationNames().subList(0, spaces.observationSize() - 1))
        : spaces;
  }

  /** Returns a view of an episode with these rewards beside its observations. */
  public static Episode addTo(Episode episode, float[] rewards) {
    return new Episode(new Appended(episode.observations(), rewards), episode.actions(), episode);
  }

  /**
   * Returns a repaired reward for an environment: the correction, and this share of the
   * environment's own.
   */
  public static StepReward correction(StepReward repaired, int observationSize, double share) {
    return new StepReward() {
      @Override
      public void pay(StepView steps, float[] rewards) {
        float[] padded = new float[steps.count() * (observationSize + 1)];
        IntStream.range(0, steps.count())
            .forEach(
                i ->
                    System.arraycopy(
                        steps.observations(),
                        i * observationSize,
                        padded,
                        i * (observationSize + 1),
                        observationSize));
        repaired.pay(steps.showing(padded, steps.actions()), rewards);
      }

      @Override
      public int memory() {
        return repaired.memory();
      }

      @Override
      public boolean seesTime() {
        return repaired.seesTime();
      }

      @Override
      public double shareOfOwn() {
        return share;
      }
    };
  }
}
