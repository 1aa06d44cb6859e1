package dev.preflab.rl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.preflab.core.Seeds;
import java.util.List;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;

class RememberingEnvironmentTest {
  /** Counts its steps, and is cut off after two. */
  private static final class Counter implements Simulator {
    private int steps;

    @Override
    public Spaces spaces() {
      return Spaces.of(List.of("steps"), ActionSpace.Discrete.of(9));
    }

    @Override
    public int timeLimit() {
      return 2;
    }

    @Override
    public void reset(RandomGenerator random) {
      steps = 0;
    }

    @Override
    public double step(float[] actions, int from, RandomGenerator random) {
      return steps++;
    }

    @Override
    public void observe(float[] target, int at) {
      target[at] = steps;
    }
  }

  @Test
  void aPolicySeesTheMemoryOfItsOwnEpisode() {
    var lastAction =
        new StepReward() {
          @Override
          public void pay(StepView steps, float[] rewards) {
            System.arraycopy(steps.actions(), 0, steps.memory(), 0, steps.count());
          }

          @Override
          public int memory() {
            return 1;
          }
        };
    var outcome = new Transition(2, 2);
    try (var environment =
        new RememberingEnvironment(SimulatorBatch.of(Counter::new).open(2), lastAction)) {
      assertThat(RememberingEnvironment.memoryIn(environment.spaces())).isEqualTo(1);
      environment.reset(new Seeds(0), outcome.observations());
      environment.step(new float[] {3, 4}, outcome);
      assertThat(outcome.observations()).containsExactly(1, 3, 1, 4);
      environment.step(new float[] {5, 6}, outcome);
      assertThat(outcome.finalObservations()).containsExactly(2, 5, 2, 6);
      assertThat(outcome.observations()).containsOnly(0);
      assertThat(outcome.rewards()).containsOnly(1);
    }
  }
}
