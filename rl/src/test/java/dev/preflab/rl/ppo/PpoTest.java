package dev.preflab.rl.ppo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import dev.preflab.core.Seeds;
import dev.preflab.nn.Activation;
import dev.preflab.nn.DenseWeights;
import dev.preflab.nn.Matrix;
import dev.preflab.nn.Network;
import dev.preflab.nn.NetworkWeights;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Simulator;
import dev.preflab.rl.SimulatorBatch;
import dev.preflab.rl.Spaces;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PpoTest {
  /** Pays 1 for action 1, and ends after every step: by a terminal state, or by the time limit. */
  private record Bandit(boolean terminated) implements Simulator {
    @Override
    public Spaces spaces() {
      return Spaces.of(List.of("x"), ActionSpace.Discrete.of(2));
    }

    @Override
    public int timeLimit() {
      return 1;
    }

    @Override
    public void reset(RandomGenerator random) {}

    @Override
    public double step(float[] actions, int from, RandomGenerator random) {
      return actions[from];
    }

    @Override
    public void observe(float[] target, int at) {
      target[at] = 1;
    }
  }

  private static PpoSettings settings(int stepsPerEnv, int batchSize, int epochs) {
    return new PpoSettings(
        1,
        stepsPerEnv,
        batchSize,
        epochs,
        0.02,
        0.5,
        0.9,
        0,
        0.2,
        0.5,
        0.5,
        8,
        Activation.TANH,
        true,
        false);
  }

  private static Ppo ppo(PpoSettings settings, boolean terminates, Ppo.State saved) {
    return new Ppo(
        settings, SimulatorBatch.of(() -> new Bandit(terminates)).open(1), new Seeds(1), saved);
  }

  @ParameterizedTest
  @CsvSource({"true,1", "false,2"})
  void aTimeLimitKeepsTheFutureValueAndATerminalStateDoesNot(boolean terminates, float value) {
    Ppo ppo = ppo(settings(64, 32, 4), terminates, null);
    for (int i = 0; i < 60; i++) {
      ppo.iterate(RewardSource.TRUE);
    }
    // A constant observation is scaled to zero, so the critic's biases alone give its value.
    List<float[]> p = ppo.state().parameters();
    var critic =
        new NetworkWeights(
            List.of(
                new DenseWeights(p.get(6), p.get(7), Activation.TANH),
                new DenseWeights(p.get(8), p.get(9), Activation.TANH),
                new DenseWeights(p.get(10), p.get(11), Activation.IDENTITY)));
    assertThat(critic.toNetwork().forward(new Matrix(1, 1)).get(0, 0))
        .isCloseTo(value, within(0.15f));
  }

  @Test
  void aMinibatchOfOneSampleGivesNoNan() {
    assertThat(ppo(settings(65, 64, 2), true, null).iterate(RewardSource.TRUE).policyLoss())
        .isFinite();
  }

  @Test
  void aSavedStateGoesOnWithTheSamePolicy() {
    Ppo first = ppo(settings(16, 8, 2), true, null);
    first.iterate(RewardSource.TRUE);
    Ppo second = ppo(settings(16, 8, 2), true, first.state());
    assertThat(second.iterate(RewardSource.TRUE)).isEqualTo(first.iterate(RewardSource.TRUE));
    assertThat(second.state()).usingRecursiveComparison().isEqualTo(first.state());
  }

  @Test
  void onceCompiledAnIterationAllocatesNothingPerStep() {
    Ppo ppo = ppo(settings(4096, 32, 2), false, null);
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    for (int i = 0; i < 3000 && least >= 4096; i++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      ppo.iterate(RewardSource.TRUE);
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }
    assertThat(least).as("bytes for 4,096 steps").isLessThan(4096);
  }

  @Test
  void aSharedTrunkGetsBothHeadsGradients() {
    Supplier<Network> doubling =
        () ->
            new Network(
                List.of(
                    new DenseWeights(new float[] {2}, new float[1], Activation.IDENTITY)
                        .toLayer()));
    var model =
        new ActorCritic(
            doubling.get(), doubling.get(), doubling.get(), new Categorical(0, 1, 0, 0));
    Matrix features = model.trunk().forward(Matrix.of(1, 3));
    model.actor().forward(features);
    model.critic().forward(features);
    model.backwardThroughTrunk(
        model.backward(model.actor(), Matrix.of(1, 5)),
        model.backward(model.critic(), Matrix.of(1, 7)));
    assertThat(model.trunk().parameters().getFirst().gradient().get(0, 0))
        .isEqualTo(3 * 2 * (5 + 7));
  }
}
