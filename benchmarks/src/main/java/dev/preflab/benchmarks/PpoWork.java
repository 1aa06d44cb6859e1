package dev.preflab.benchmarks;

import dev.preflab.core.Seeds;
import dev.preflab.core.Settings;
import dev.preflab.nn.Activation;
import dev.preflab.rl.ActionSpace;
import dev.preflab.rl.Environment;
import dev.preflab.rl.EpisodeRecorder;
import dev.preflab.rl.RecordedEpisode;
import dev.preflab.rl.SimulatorBatch;
import dev.preflab.rl.Transition;
import dev.preflab.rl.ppo.Ppo;
import dev.preflab.rl.ppo.PpoSettings;
import dev.preflab.tasks.Tasks;
import dev.preflab.tasks.classic.CartPole;
import dev.preflab.tasks.classic.Pendulum;

/** PPO and environment steps, with the peers' settings. */
final class PpoWork {
  private static final Seeds SEEDS = new Seeds(100);

  private PpoWork() {}

  /** Stable-Baselines3's defaults. */
  static Speed.Work cartPole() {
    return iterations(SimulatorBatch.of(CartPole::new), standard(10, 0), 50_000);
  }

  /** The settings of rl-tools' Pendulum example. */
  static Speed.Work pendulum() {
    return iterations(
        SimulatorBatch.of(Pendulum::new),
        new PpoSettings(
            4, 1024, 256, 2, 1e-3, 0.9, 0.95, 0, 0.2, 0.5, 0.5, 64, Activation.RELU, true, true),
        300_000);
  }

  /** 20 inputs that never repeat, so that no row is skipped. */
  static Speed.Work onNoise(int epochs) {
    return iterations(
        SimulatorBatch.of(() -> new Noise(20, ActionSpace.Discrete.of(6))),
        standard(epochs, 0.01),
        0);
  }

  private static PpoSettings standard(int epochs, double entropy) {
    return new PpoSettings(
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
  }

  private static Speed.Work iterations(
      Environment.Factory task, PpoSettings settings, long stepsForQuality) {
    var timed = new Ppo(settings, task.open(settings.envs()), SEEDS);
    return new Speed.Work(
        timed::iterate,
        settings.stepsPerIteration(),
        () -> {
          var fresh = new Ppo(settings, task.open(settings.envs()), SEEDS);
          while (fresh.steps() < stepsForQuality) {
            fresh.iterate();
          }
          return EpisodeRecorder.record(task, fresh.policy().mostLikely(), 200, SEEDS)
              .recorded()
              .stream()
              .mapToDouble(RecordedEpisode::trueReturn)
              .average()
              .orElseThrow();
        });
  }

  /** One copy of Empty, under random actions. */
  static Speed.Work gridSteps() {
    Environment grid = Tasks.named("empty").problem(Settings.defaults()).test().open(1);
    var outcome = new Transition(1, grid.spaces().observationSize());
    grid.reset(SEEDS, outcome.observations());
    int[] choices = SEEDS.random().ints(20_000, 0, 3).toArray();
    float[] action = new float[1];
    return new Speed.Work(
        () -> {
          for (int choice : choices) {
            action[0] = choice;
            grid.step(action, outcome);
          }
        },
        choices.length,
        () -> 0);
  }
}
