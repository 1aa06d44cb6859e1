import dev.preflab.core.Seeds;
import dev.preflab.nn.Activation;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Environment;
import dev.preflab.rl.Simulator;
import dev.preflab.rl.SimulatorBatch;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.ppo.Ppo;
import dev.preflab.rl.ppo.PpoSettings;
import dev.preflab.rl.ppo.RewardSource;
import dev.preflab.tasks.classic.CartPole;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** preflab's side of speed.py: prints the steady rate of one kind of work, as JSON. */
final class Speed {
  private static final Spaces SPACES =
      Spaces.of(Spaces.numbered("x", 20), ActionSpace.Discrete.of(6));

  /** Observations that never repeat, so that no row is skipped. */
  private static final class Noise implements Simulator {
    private final RandomGenerator random = new SplittableRandom(0);

    @Override
    public Spaces spaces() {
      return SPACES;
    }

    @Override
    public int timeLimit() {
      return 1000;
    }

    @Override
    public void reset(RandomGenerator unused) {}

    @Override
    public double step(float[] actions, int from, RandomGenerator unused) {
      return random.nextGaussian();
    }

    @Override
    public void observe(float[] target, int at) {
      for (int i = 0; i < SPACES.observationSize(); i++) {
        target[at + i] = random.nextFloat();
      }
    }
  }

  static void main(String[] args) {
    double rate =
        switch (args[0]) {
          case "cartpole" -> 2048 * ppo(SimulatorBatch.of(CartPole::new), 10, 0);
          // The peer times ten epochs of the update alone, so take away an iteration with one.
          case "update" -> 2048 * 10 / (noiseSeconds(11) - noiseSeconds(1));
          default -> throw new IllegalArgumentException(args[0]);
        };
    IO.println("{\"rate\": " + rate + "}");
  }

  private static double noiseSeconds(int epochs) {
    return 1 / ppo(SimulatorBatch.of(Noise::new), epochs, 0.01);
  }

  /** Returns iterations a second. */
  private static double ppo(Environment.Factory environment, int epochs, double entropy) {
    var settings =
        new PpoSettings(
            8,
            256,
            64,
            epochs,
            3e-4,
            0.99,
            0.95,
            entropy,
            0.2,
            0.5,
            0.5,
            64,
            Activation.TANH,
            true,
            false);
    var ppo = new Ppo(settings, environment.open(settings.envs()), new Seeds(100));
    return perSecond(() -> ppo.iterate(RewardSource.TRUE));
  }

  /** Returns the median rate over 41 calls, after four seconds in which the JIT compiles. */
  private static double perSecond(Runnable work) {
    for (long end = System.nanoTime() + 4_000_000_000L; System.nanoTime() < end; ) {
      work.run();
    }
    double[] rates = new double[41];
    for (int i = 0; i < rates.length; i++) {
      long start = System.nanoTime();
      work.run();
      rates[i] = 1e9 / (System.nanoTime() - start);
    }
    Arrays.sort(rates);
    return rates[rates.length / 2];
  }
}
