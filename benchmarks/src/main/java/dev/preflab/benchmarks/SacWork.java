package dev.preflab.benchmarks;

import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Environment;
import dev.preflab.rl.SimulatorBatch;
import dev.preflab.rl.Spaces;
import dev.preflab.rl.offpolicy.Sac;
import dev.preflab.rl.offpolicy.SacSettings;
import java.util.Collections;
import java.util.List;

/** The soft actor-critic's updates on replayed noise, of the sizes that the peer has. */
final class SacWork {
  private static final int UPDATES = 100;

  private SacWork() {}

  /** Each repetition also plays 200 steps, which the peer does not. */
  static Speed.Work updates(int width, int batchSize) {
    SacSettings settings =
        Settings.defaults()
            .with("sac.critic-width", width)
            .with("sac.actor-width", width)
            .with("sac.batch-size", batchSize)
            .with("sac.actor-delay", 2)
            .with("sac.envs", 4)
            .with("sac.steps-per-env", 50)
            .with("sac.updates-per-step", UPDATES / 200.0)
            .with("sac.random-steps", 0)
            .section("sac", SacSettings.STANDARD);
    var actions =
        new ActionSpace.Continuous(
            Spaces.numbered("a", 6), Collections.nCopies(6, -1f), Collections.nCopies(6, 1f));
    Environment noise = SimulatorBatch.of(() -> new Noise(17, actions)).open(4);
    var sac = new Sac(settings, noise, new Seeds(100), null, List.of(), List.of());
    return new Speed.Work(sac::iterate, UPDATES * batchSize, () -> 0);
  }
}
